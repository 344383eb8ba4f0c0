/**
 * Bytes as a JavaScript expression.
 *
 * Base64 spreads each byte over two characters, which hides a picture's repeats from gzip. But a picture has few
 * values that it uses often, so a letter for each is shorter and packs better too. Base64 is left with noise.
 */
import { FIRST_LETTER, LETTERS } from '../runtime/letters.ts'

export const PURE = '/* @__PURE__ */'

/** The runtime's functions that an expression may call. */
export const DECODERS = 'fromBase64, fromLetters'

/** Each array has its own letters, so gzip finds no repeats between two. In short ones, that outweighs the gain. */
const LEAST_BYTES_FOR_LETTERS = 4096

const DIGIT_ZERO = 48

export function bytesExpression(bytes: Uint8Array): string {
  const inBase64 = base64Expression(bytes)
  if (bytes.length < LEAST_BYTES_FOR_LETTERS) return inBase64
  const inLetters = lettersExpression(bytes)
  return inLetters.length < inBase64.length ? inLetters : inBase64
}

function base64Expression({ buffer, byteOffset, length }: Uint8Array): string {
  return `${PURE} fromBase64("${Buffer.from(buffer, byteOffset, length).toString('base64')}")`
}

function lettersExpression(bytes: Uint8Array): string {
  const values = commonestFirst(bytes)
  const letters = spell(bytes, values).replaceAll('\\', '\\\\')
  return `${PURE} fromLetters(${base64Expression(values)},${bytes.length},"${letters}")`
}

function commonestFirst(bytes: Uint8Array): Uint8Array {
  const counts = new Int32Array(256)
  for (let at = 0; at < bytes.length; at++) counts[bytes[at]]++
  const used = [...counts.keys()].filter((value) => counts[value] > 0)
  return Uint8Array.from(used.sort((a, b) => counts[b] - counts[a]))
}

function spell(bytes: Uint8Array, values: Uint8Array): string {
  const letters = new Uint8Array(256)
  const digits = new Uint8Array(256)
  for (const [place, value] of values.entries()) {
    letters[value] = FIRST_LETTER + (place % LETTERS)
    if (place >= LETTERS) digits[value] = DIGIT_ZERO + Math.floor(place / LETTERS)
  }

  const text = Buffer.allocUnsafe(2 * bytes.length)
  let length = 0
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]
    if (digits[byte] !== 0) text[length++] = digits[byte]
    text[length++] = letters[byte]
  }
  return text.toString('latin1', 0, length)
}
