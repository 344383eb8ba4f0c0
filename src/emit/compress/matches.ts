/** Finding bytes that have occurred before. */
import { HASH_MULTIPLIER } from '../../core/bytes.ts'

/** A search says how far it is this often. */
export const BYTES_PER_REPORT = 4096

const HASH_BITS = 16

/** The end of a chain. It is further back than any offset reaches. */
const NO_POSITION = -(2 ** 30)

/** For each position, the nearest one before it whose next `length` bytes have the same hash. */
export function hashChain(data: Uint8Array, length: number): Int32Array {
  const previous = new Int32Array(data.length).fill(NO_POSITION)
  // Clearing a large table would take longer than packing a small frame.
  const hashBits = Math.min(HASH_BITS, 34 - Math.clz32(data.length))
  const latest = new Int32Array(2 ** hashBits).fill(NO_POSITION)
  for (let at = 0; at + length <= data.length; at++) {
    let hash = 0
    for (let i = 0; i < length; i++)
      hash = Math.imul((hash << 8) ^ (hash >>> 24) ^ data[at + i], HASH_MULTIPLIER)
    hash >>>= 32 - hashBits
    previous[at] = latest[hash]
    latest[hash] = at
  }
  return previous
}

/** The first position from `start` on whose byte is not the one `offset` before it. */
export function matchEnd(data: Uint8Array, start: number, offset: number): number {
  let end = start
  while (end < data.length && data[end] === data[end - offset]) end++
  return end
}

/** The earliest position from which all bytes before `end` are those `offset` before them. */
export function matchStart(data: Uint8Array, end: number, offset: number): number {
  let start = end
  while (start > offset && data[start - 1] === data[start - 1 - offset]) start--
  return start
}
