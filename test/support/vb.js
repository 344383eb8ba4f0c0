/** Virtual Boy pictures, and what a screen should show of them, worked out pixel by pixel. */
import { CLEAR, firstDifference, png, seededRandom } from './pictures.js'

export const [WIDTH, HEIGHT] = [384, 224]
export const EYES = ['left', 'right']
const REDS = [0, 85, 170, 255]
const BLENDED_REDS = [0, 42, 85, 127, 170, 212, 255]

/** `penAt(x, y)` gives a shade, or `CLEAR`. */
export function art(width, height, penAt, blend = false) {
  const pens = Array.from({ length: width * height }, (_, at) => penAt(at % width, Math.floor(at / width)))
  const at = (x, y) => pens[y * width + x]
  const colorAt = (x, y) => (at(x, y) === CLEAR ? CLEAR : (blend ? BLENDED_REDS : REDS)[at(x, y)] << 16)
  return { width, height, at, png: png(width, height, colorAt) }
}

/** Seeded noise with holes, and with opaque black unless `from` is 1. */
export function noise(width, height, seed, { from = 0, blend = false } = {}) {
  const random = seededRandom(seed)
  const penAt = (x, y) => (x + y === 0 || random(4) === 0 ? CLEAR : from + random((blend ? 7 : 4) - from))
  return art(width, height, penAt, blend)
}

/** Frame number `frame` of a strip, as a picture. */
export function frameOf(strip, width, frame) {
  return { width, height: strip.height, at: (x, y) => strip.at(x + frame * width, y) }
}

export function blank(level = 0) {
  return new Uint8Array(WIDTH * HEIGHT).fill(level)
}

export function paste(levels, picture, left, top, levelOf = (pen) => pen) {
  for (let y = Math.max(0, -top); y < picture.height && top + y < HEIGHT; y++) {
    for (let x = Math.max(0, -left); x < picture.width && left + x < WIDTH; x++)
      if (picture.at(x, y) !== CLEAR) levels[(top + y) * WIDTH + left + x] = levelOf(picture.at(x, y))
  }
  return levels
}

export const difference = (actual, expected) => firstDifference(actual, expected, WIDTH)

/** The lit pixels, as `x,y`. */
export function lit(levels) {
  return [...levels.keys()].filter((at) => levels[at]).map((at) => `${at % WIDTH},${Math.floor(at / WIDTH)}`)
}
