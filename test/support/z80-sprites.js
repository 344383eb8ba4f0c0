/** Random art for the Z80 compiler, and a plain model of the CPC's screen to judge its code by. */
import { CLEAR, png, seededRandom } from './pictures.js'

/** Pen n is the firmware's color n, in `palette=0,1,2,…`. */
const LEVELS = [0, 128, 255]
export const colorOf = (pen) =>
  (LEVELS[Math.floor(pen / 3) % 3] << 16) | (LEVELS[Math.floor(pen / 9)] << 8) | LEVELS[pen % 3]
export const paletteOf = (pens) => [...Array(pens).keys()].join()
export const PENS = [16, 4, 2]

/** `frames[frame][y][x]` is a pen or null: streaks of a few pens, with holes, blank lines and repeats. */
export function randomFrames(seed, count, width, height, pens) {
  const random = seededRandom(seed)
  const inks = Array.from({ length: 1 + random(pens) }, () => random(pens))
  const [streak, holes] = [1 + random(12), random(5)]
  const frames = []
  let pen = inks[0]
  while (frames.length < count) {
    const before = random(3) ? frames.at(-1) : undefined
    frames.push(
      Array.from({ length: height }, (_, y) => {
        const blank = holes > 0 && random(5) === 0
        return Array.from({ length: width }, (_, x) => {
          if (random(streak) === 0) pen = random(6) < holes ? null : inks[random(inks.length)]
          return before && random(3) ? before[y][x] : blank ? null : pen
        })
      }),
    )
  }
  return frames
}

export function stripOf(frames) {
  const width = frames[0][0].length
  return png(width * frames.length, frames[0].length, (x, y) => {
    const pen = frames[Math.floor(x / width)][y][x % width]
    return pen === null ? CLEAR : colorOf(pen)
  })
}

/** By mode, then by bit of the pen: the left pixel's bit in the byte. */
const LEFT_BITS = [[0x80, 0x08, 0x20, 0x02], [0x80, 0x08], [0x80]]

export const addressOf = (page, stride, column, y) => page + (y & 7) * 0x800 + (y >> 3) * stride + column

/** Plots pixel by pixel, and gives the addresses of the bytes that it may have changed. */
export function plotPixels(memory, rows, { mode, op, page, stride, x, y }) {
  const touched = new Set()
  const size = 2 << mode
  rows.forEach((row, down) =>
    row.forEach((pen, across) => {
      if (pen === null || (op === 'xor' && pen === 0)) return
      const at = addressOf(page, stride, Math.floor((x + across) / size), y + down)
      touched.add(at)
      LEFT_BITS[mode].forEach((left, n) => {
        const bit = left >> ((x + across) % size)
        if (op !== 'xor') memory[at] &= ~bit
        if ((pen >> n) & 1) memory[at] ^= bit
      })
    }),
  )
  return touched
}
