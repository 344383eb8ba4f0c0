/**
 * Chooses the copies that make a ZX0 stream short, in one pass over the data.
 *
 * A match is a stretch of bytes, as long as it can be, that equal those some offset before them. The cheapest
 * way to each position is not enough to know, because a copy from the last offset is cheaper than others. So
 * when a match ends, the copy of it waits for its offset to match again, for as long as that could still pay.
 */
import type { OnProgress } from '../../core/tasks.ts'
import { BYTES_PER_REPORT, hashChain, matchEnd, matchStart } from './matches.ts'
import type { BackReference } from './stream.ts'
import { literalsBits, MAX_OFFSET, newCopyBits, offsetBits, repeatBits } from './zx0-costs.ts'

/** Short matches are tried nearby, and longer ones, which are rarer, further back. */
const SEARCHES = [
  { length: 2, depth: 160 },
  { length: 6, depth: 128 },
]
/** For each byte, a search may record this many matches. It saves up what it does not use, to a limit. */
const MATCHES_PER_BYTE = 32
const MAX_SAVED_MATCHES = 4096
/** No search is made while a match goes on for this far. One that outlasts it is found near its end. */
const LONG_MATCH = 256
/** A waiting copy may fall this many bits further behind, since its rivals' literals may yet cost more. */
const PATIENCE = 3
/** More than the gamma code of any count of literals. */
const MAX_GAMMA_BITS = 42
const UNREACHED = 2 ** 29

/** The last copy of one way through the data. Literals fill the gap from the previous one. */
interface PathCopy extends BackReference {
  /** Of the whole stream, up to this copy's end. */
  bits: number
  previous: PathCopy | undefined
}

interface ChainSearch {
  chain: Int32Array
  depth: number
  /** How much of its allowance of matches is used up or lost. */
  spent: number
}

/** The stream starts as if after a copy from offset 1. The first literals have no flag, which saves a bit. */
const OPENING: PathCopy = { start: 0, end: 0, offset: 1, bits: -1, previous: undefined }

export function chooseCopies(data: Uint8Array, onProgress?: OnProgress): BackReference[] {
  const copies: BackReference[] = []
  for (let copy = new Zx0Parser(data).parse(onProgress); copy.previous; copy = copy.previous)
    copies.push(copy)
  return copies.reverse()
}

class Zx0Parser {
  private readonly data: Uint8Array
  private readonly searches: ChainSearch[]

  /** By position: the cost of the cheapest way there, and that way's last copy. */
  private readonly bits: Int32Array
  private readonly lastCopies: PathCopy[]
  /** By position: the cheapest repeat that has been found to end there. */
  private readonly repeats: (PathCopy | undefined)[]

  /** By offset: its latest match, and the copy that was waiting when that began. */
  private readonly matchStarts: Int32Array
  private readonly matchEnds: Int32Array
  private readonly repeated: (PathCopy | undefined)[]
  /** A linked list, for each position, of the offsets whose matches end there. */
  private readonly firstEnding: Int32Array
  private readonly nextEnding: Int32Array

  /** The matches under way that no other outdoes in start, end and cost of offset. */
  private bestMatches: BackReference[] = []
  private furthestEnd = 0
  private readonly waiting = [OPENING]
  /** The copies that literals may best follow. Each is later, and further behind, than the one before. */
  private readonly beforeLiterals = [OPENING]

  constructor(data: Uint8Array) {
    const positions = data.length + 1
    const offsets = Math.min(data.length, MAX_OFFSET) + 1
    this.data = data
    this.searches = SEARCHES.map(({ length, depth }) => ({
      chain: hashChain(data, length),
      depth,
      spent: -MAX_SAVED_MATCHES,
    }))
    this.bits = new Int32Array(positions)
    this.lastCopies = Array<PathCopy>(positions).fill(OPENING)
    this.repeats = Array<undefined>(positions).fill(undefined)
    this.matchStarts = new Int32Array(offsets)
    this.matchEnds = new Int32Array(offsets)
    this.repeated = Array<undefined>(offsets).fill(undefined)
    this.firstEnding = new Int32Array(positions)
    this.nextEnding = new Int32Array(offsets)
  }

  /** Gives the last copy of the cheapest way that it finds. */
  parse(onProgress?: OnProgress): PathCopy {
    const { length } = this.data
    for (let at = 1; at < length; at++) {
      if (at % BYTES_PER_REPORT === 0) onProgress?.(at / length)
      this.settle(at)
      this.resumeWaiting(at)
      this.endMatches(at)
      if (this.isWorthSearching(at)) this.search(at)
    }
    this.settle(length)
    return this.lastCopies[length]
  }

  /** Decides the cheapest way to a position. */
  private settle(at: number): void {
    let bits = UNREACHED
    for (const before of this.beforeLiterals) {
      const total = before.bits + literalsBits(at - before.end)
      if (total >= bits) continue
      bits = total
      this.lastCopies[at] = before
    }

    const copy = this.cheapestCopyTo(at)
    if (copy && copy.bits <= bits) {
      bits = copy.bits
      this.lastCopies[at] = copy
    }
    if (copy) this.allowLiteralsAfter(copy)
    this.bits[at] = bits
  }

  private cheapestCopyTo(end: number): PathCopy | undefined {
    let cheapest = this.repeats[end]
    for (const match of this.bestMatches) {
      if (match.end < end) continue
      const bitsToBeat = cheapest?.bits ?? UNREACHED
      cheapest = this.newCopy(match.start, end, match.offset, bitsToBeat) ?? cheapest
    }
    return cheapest
  }

  /**
   * The cheapest copy from a new offset that starts at `earliest` or later, if it costs less than `limit`.
   * Reaching a later position never costs less, so of the lengths with one gamma size only the longest is tried.
   */
  private newCopy(earliest: number, end: number, offset: number, limit: number): PathCopy | undefined {
    const longest = end - earliest
    if (longest < 2) return undefined
    let start = earliest
    let bits = this.bits[start] + newCopyBits(longest)
    for (let length = 2; length < longest; length *= 2) {
      const total = this.bits[end - length] + newCopyBits(length)
      if (total >= bits) continue
      bits = total
      start = end - length
    }
    bits += offsetBits(offset)
    return bits < limit ? { start, end, offset, bits, previous: this.lastCopies[start] } : undefined
  }

  private allowLiteralsAfter(copy: PathCopy): void {
    const { beforeLiterals } = this
    const lagBehind = (other: PathCopy): number => copy.bits - other.bits - 8 * (copy.end - other.end)
    if (lagBehind(beforeLiterals[0]) > MAX_GAMMA_BITS) return
    while (beforeLiterals.length > 0 && lagBehind(beforeLiterals[beforeLiterals.length - 1]) <= 0)
      beforeLiterals.pop()
    beforeLiterals.push(copy)
  }

  /** A way that costs this much gains nothing by having the offset already. */
  private bitsWithNewOffset(at: number, offset: number): number {
    return this.bits[at] + offsetBits(offset)
  }

  /** Starts a repeat for each waiting copy whose offset matches here, and drops those that are too far behind. */
  private resumeWaiting(at: number): void {
    const { data, waiting } = this
    let kept = 0
    for (const copy of waiting) {
      const bits = copy.bits + literalsBits(at - copy.end)
      if (bits >= this.bitsWithNewOffset(at, copy.offset) + PATIENCE) continue
      if (data[at] === data[at - copy.offset]) this.startRepeat(copy, at, bits)
      else waiting[kept++] = copy
    }
    waiting.length = kept
  }

  private startRepeat(previous: PathCopy, start: number, bitsBefore: number): void {
    const { offset } = previous
    this.addMatch(start, offset, previous)
    for (let end = start + 1; end <= this.matchEnds[offset]; end++) {
      const bits = bitsBefore + repeatBits(end - start)
      const rival = this.repeats[end]
      if (!rival || bits < rival.bits) this.repeats[end] = { start, end, offset, bits, previous }
    }
  }

  /** Each match that ends here is copied in the cheaper of two ways, and then waits. */
  private endMatches(end: number): void {
    for (let offset = this.firstEnding[end]; offset !== 0; offset = this.nextEnding[offset]) {
      const start = this.matchStarts[offset]
      const previous = this.repeated[offset]
      const limit = this.bitsWithNewOffset(end, offset)
      const bits = previous
        ? previous.bits + literalsBits(start - previous.end) + repeatBits(end - start)
        : UNREACHED
      const copy = this.newCopy(start, end, offset, Math.min(bits, limit))
      if (copy) this.waiting.push(copy)
      else if (bits < limit) this.waiting.push({ start, end, offset, bits, previous })
    }
  }

  /** Inside a run of one byte, a search would find nothing that those at its two ends do not. */
  private isWorthSearching(at: number): boolean {
    const { data } = this
    if (this.furthestEnd - at >= LONG_MATCH) return false
    const byte = data[at]
    return at < 2 || byte !== data[at - 2] || byte !== data[at - 1] || byte !== data[at + 1]
  }

  private search(at: number): void {
    const { data, matchEnds } = this
    const allowance = at * MATCHES_PER_BYTE
    for (const search of this.searches) {
      const { chain, depth } = search
      search.spent = Math.max(search.spent, allowance - MAX_SAVED_MATCHES)
      let from = chain[at]
      for (let tries = 0; tries < depth && search.spent < allowance && at - from <= MAX_OFFSET; tries++) {
        const offset = at - from
        if (matchEnds[offset] <= at && data[from] === data[at]) {
          this.addMatch(at, offset, undefined)
          search.spent++
        }
        from = chain[from]
      }
    }
  }

  /** Records the match that has the byte at this position in it. */
  private addMatch(at: number, offset: number, repeated: PathCopy | undefined): void {
    const start = matchStart(this.data, at, offset)
    const end = matchEnd(this.data, at, offset)
    this.matchStarts[offset] = start
    this.matchEnds[offset] = end
    this.repeated[offset] = repeated
    this.nextEnding[offset] = this.firstEnding[end]
    this.firstEnding[end] = offset
    if (end - start >= 2) this.rankMatch(at, start, end, offset)
  }

  private rankMatch(at: number, start: number, end: number, offset: number): void {
    const cost = offsetBits(offset)
    for (const other of this.bestMatches) {
      if (other.start <= start && other.end >= end && offsetBits(other.offset) <= cost) return
    }
    const isOutdone = (other: BackReference): boolean =>
      other.start >= start && other.end <= end && offsetBits(other.offset) >= cost
    this.bestMatches = this.bestMatches.filter((other) => other.end > at && !isOutdone(other))
    this.bestMatches.push({ start, end, offset })
    this.furthestEnd = Math.max(this.furthestEnd, end)
  }
}
