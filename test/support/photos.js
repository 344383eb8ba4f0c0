import { readFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import { sample } from './programs.js'

export const PHOTOS = ['astronaut', 'chelsea', 'coffee', 'rocket'].map((name) =>
  sample('photos', `${name}.png`),
)

/** In decibels, over red, green and blue, of a sprite against the opaque picture that it was made from. */
export function psnr(file, sprite) {
  const source = PNG.sync.read(readFileSync(file)).data
  const shown = new Uint8Array(sprite.codec.decode(sprite, 0).pixels.buffer)
  const squares = source.reduce((sum, value, at) => sum + (value - shown[at]) ** 2, 0)
  return 10 * Math.log10((255 ** 2 * source.length * 0.75) / squares)
}
