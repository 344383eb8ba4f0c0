/**
 * Writes ZX7B, Antonio Villena's backward form of Einar Saukas's ZX7. docs/design/packers.md describes it. All here
 * works on the reversed data, and the stream is reversed at the end.
 */
import type { OnProgress } from '../../core/tasks.ts'
import { BYTES_PER_REPORT, hashChain, matchEnd } from './matches.ts'
import { gammaBits, StreamWriter } from './stream.ts'

/** An offset up to the first takes a byte, and one up to the second takes four bits more. */
const NEAR_OFFSET = 128
const FAR_OFFSET = 2176
const FAR_BITS = 4

const LITERAL_BITS = 9
/** Unpackers count in 16 bits, and end the stream at a length whose low byte is 0. */
const MAX_LENGTH = 0xffff
const END_LENGTH = 256
/** While a match has this many bytes left, no longer one is looked for. That keeps long runs quick. */
const LONG_MATCH = 1024
/** A copy may do better to stop this many bytes short, so that the next has a length that is allowed. */
const MAX_SHORTFALL = 2

/** By position. A length of less than 2 is no copy. */
interface CopyTable {
  lengths: Int32Array
  offsets: Uint16Array
}

export function packZx7b(forward: Uint8Array, onProgress?: OnProgress): Uint8Array {
  const data = forward.toReversed()
  const { lengths, offsets } = cheapestCopies(data, onProgress)
  const stream = new StreamWriter()
  stream.byte(data[0])
  for (let at = 1; at < data.length; at += lengths[at]) {
    if (lengths[at] > 1) writeCopy(stream, lengths[at], offsets[at])
    else {
      stream.bit(0)
      stream.byte(data[at])
    }
  }
  stream.bit(1)
  stream.gamma(END_LENGTH - 1)
  return stream.finish().reverse()
}

function writeCopy(stream: StreamWriter, length: number, offset: number): void {
  stream.bit(1)
  stream.gamma(length - 1)
  if (offset <= NEAR_OFFSET) return stream.byte(offset - 1)
  const beyond = offset - 1 - NEAR_OFFSET
  stream.byte(NEAR_OFFSET + (beyond % NEAR_OFFSET))
  for (let place = FAR_BITS - 1; place >= 0; place--) stream.bit((beyond >> (7 + place)) & 1)
}

/** Works back from the end, to find at each position the first step of the cheapest way from there. */
function cheapestCopies(data: Uint8Array, onProgress?: OnProgress): CopyTable {
  const chain = hashChain(data, 2)
  // The far search takes most of the time.
  const reaches = [
    longestMatches(data, chain, NEAR_OFFSET),
    longestMatches(data, chain, FAR_OFFSET, onProgress),
  ]
  const chosen = emptyTable(data.length)
  const bitsFrom = new Int32Array(data.length + 1)

  function tryCopy(at: number, longest: number, offset: number): void {
    const offsetBits = offset <= NEAR_OFFSET ? 8 : 8 + FAR_BITS
    for (let length = longest; length >= Math.max(2, longest - MAX_SHORTFALL); length--) {
      const bits = 1 + gammaBits(length - 1) + offsetBits + bitsFrom[at + length]
      if (bits >= bitsFrom[at] || length % END_LENGTH === 0) continue
      bitsFrom[at] = bits
      chosen.lengths[at] = length
      chosen.offsets[at] = offset
    }
  }

  for (let at = data.length - 1; at > 0; at--) {
    bitsFrom[at] = LITERAL_BITS + bitsFrom[at + 1]
    chosen.lengths[at] = 1
    for (const { lengths, offsets } of reaches) {
      const longest = Math.min(lengths[at], MAX_LENGTH)
      tryCopy(at, longest, offsets[at])
      // Of the lengths that have one size of gamma code, the longest leaves the least to do.
      for (let length = 2; length < longest; length *= 2) tryCopy(at, length, offsets[at])
    }
  }
  return chosen
}

function longestMatches(
  data: Uint8Array,
  chain: Int32Array,
  maxOffset: number,
  onProgress?: OnProgress,
): CopyTable {
  const table = emptyTable(data.length)
  // By offset, so that no two bytes are compared twice.
  const knownEnds = new Int32Array(maxOffset + 1)
  // The match at one position, less a byte, is the one to beat at the next.
  let end = 0
  let offset = 0
  for (let at = 1; at < data.length; at++) {
    if (at % BYTES_PER_REPORT === 0) onProgress?.(at / data.length)
    end = Math.max(end, at)
    for (let from = chain[at]; at - from <= maxOffset; from = chain[from]) {
      if (end - at >= LONG_MATCH || end === data.length) break
      const candidate = at - from
      if (data[end] !== data[end - candidate]) continue
      if (knownEnds[candidate] <= at) knownEnds[candidate] = matchEnd(data, at, candidate)
      if (knownEnds[candidate] <= end) continue
      end = knownEnds[candidate]
      offset = candidate
    }
    table.lengths[at] = end - at
    table.offsets[at] = offset
  }
  return table
}

function emptyTable(positions: number): CopyTable {
  return { lengths: new Int32Array(positions), offsets: new Uint16Array(positions) }
}
