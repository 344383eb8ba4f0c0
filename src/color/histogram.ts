import { colorOf, type Pixels } from '../runtime/pixel.ts'
import { TRANSPARENT } from './rules.ts'

export interface Histogram {
  /** The distinct opaque colors, in order of first use. */
  colors: number[]
  counts: number[]
  /** For each pixel of each image in turn, its place in `colors`, or `TRANSPARENT`. */
  ids: Int32Array
  hasTransparency: boolean
}

/** Pixels with alpha below `threshold` are transparent, and all others count as fully opaque. */
export function histogram(images: readonly Pixels[], threshold: number): Histogram {
  const ids = new Int32Array(images.reduce((total, { pixels }) => total + pixels.length, 0))
  const colors: number[] = []
  const counts: number[] = []
  let table: Int32Array = new Int32Array(64)
  let hasTransparency = false
  let at = 0
  for (const { pixels } of images) {
    let previous = -1
    let id = 0
    for (let i = 0; i < pixels.length; i++) {
      const pixel = pixels[i]
      if (pixel >>> 24 < threshold) {
        ids[at++] = TRANSPARENT
        hasTransparency = true
        continue
      }
      if ((pixel & 0xffffff) !== previous) {
        previous = pixel & 0xffffff
        const color = colorOf(previous)
        const slot = findSlot(table, colors, color)
        id = table[slot] - 1
        if (id < 0) {
          id = (table[slot] = colors.push(color)) - 1
          counts.push(0)
          if (colors.length * 2 > table.length) table = grown(table, colors)
        }
      }
      counts[id]++
      ids[at++] = id
    }
  }
  return { colors, counts, ids, hasTransparency }
}

/** Open addressing, several times faster than a Map on photographs. A slot holds a color's place plus 1. */
function findSlot(table: Int32Array, colors: number[], color: number): number {
  const mask = table.length - 1
  let slot = Math.imul(color, 0x9e3779b1) >>> Math.clz32(mask)
  while (table[slot] !== 0 && colors[table[slot] - 1] !== color) slot = (slot + 1) & mask
  return slot
}

function grown(old: Int32Array, colors: number[]): Int32Array {
  const table = new Int32Array(old.length * 4)
  for (let id = 0; id < colors.length; id++) table[findSlot(table, colors, colors[id])] = id + 1
  return table
}
