/**
 * Bytes as ASCII text, for generated modules. The letters are the 64 characters from `?` to `~`. Each is one byte,
 * by its place in a list of values. A digit before a letter adds that many times 64 to the place.
 */
export const FIRST_LETTER = 63
export const LETTERS = 64

export function fromLetters(values: Uint8Array, length: number, text: string): Uint8Array {
  const bytes = new Uint8Array(length)
  let from = 0
  for (let to = 0; to < length; to++) {
    const digit = text.charCodeAt(from) < FIRST_LETTER ? Number(text[from++]) : 0
    const letter = text.charCodeAt(from++) - FIRST_LETTER
    bytes[to] = values[digit * LETTERS + letter]
  }
  return bytes
}
