import { readFileSync } from 'node:fs'
import { seededRandom } from './pictures.js'

const folder = new URL('../vectors/n64/', import.meta.url)

export const vectorFile = (name) => readFileSync(new URL(name, folder))
export const vectors = JSON.parse(vectorFile('manifest.json'))

/** `bmfmt` and `bmsiz`, as the manual numbers them. */
export const TYPES = Object.fromEntries(
  Object.entries({
    rgba16: [0, 2],
    rgba32: [0, 3],
    ci4: [2, 0],
    ci8: [2, 1],
    ia4: [3, 0],
    ia8: [3, 1],
    ia16: [3, 2],
    i4: [4, 0],
    i8: [4, 1],
  }).map(([name, [bmfmt, bmsiz]]) => [name, { bmfmt, bmsiz }]),
)

export const bytesOf = (hex) => Uint8Array.from(Buffer.from(hex, 'hex'))

/** The big-endian words of some bytes. */
export const wordsOf = (bytes) =>
  Array.from({ length: bytes.length / 2 }, (_, n) => (bytes[2 * n] << 8) | bytes[2 * n + 1])

/** For `png`: noise with holes and partial alpha. */
export function noise(seed) {
  const random = seededRandom(seed)
  return () => [random(1 << 24), [0, 255, 255, random(256)][random(4)]]
}
