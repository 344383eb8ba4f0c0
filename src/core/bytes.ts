/** Byte arrays that work in a browser too. To turn them into text, use `uint8array-extras`. */

/** The parts end to end, in an array of its own, and where each starts. */
export function joinBytes(parts: readonly Uint8Array[]): { data: Uint8Array; offsets: number[] } {
  const offsets: number[] = []
  let length = 0
  for (const part of parts) {
    offsets.push(length)
    length += part.length
  }
  const data = new Uint8Array(length)
  parts.forEach((part, index) => data.set(part, offsets[index]))
  return { data, offsets }
}

/** For reading and writing numbers wider than a byte. */
export function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength)
}

/** 2^32 over the golden ratio. Multiplying by it spreads a value over the high bits of a word. */
export const HASH_MULTIPLIER = 0x9e3779b1

/** For finding equal pictures quickly. Equal hashes prove nothing. */
export function hashWords(values: Int32Array): number {
  let hash = values.length
  for (let at = 0; at < values.length; at++) {
    hash = Math.imul(hash ^ values[at], HASH_MULTIPLIER)
    // Multiplying carries a change only upward, so the high bits are folded back down.
    hash ^= hash >>> 15
  }
  return hash
}

/** Compares four bytes at a time, because one at a time takes as long as parsing a file again. */
export function isSameBytes(known: Uint8Array, bytes: Uint8Array): boolean {
  if (known === bytes) return true
  if (known.length !== bytes.length) return false
  const knownWords = viewOf(known)
  const words = viewOf(bytes)
  const wordsEnd = bytes.length - (bytes.length % 4)
  for (let at = 0; at < wordsEnd; at += 4) {
    if (knownWords.getInt32(at) !== words.getInt32(at)) return false
  }
  return bytes.subarray(wordsEnd).every((byte, index) => byte === known[wordsEnd + index])
}
