import { colorOf, type Pixels } from '../runtime/pixel.ts'
import { TRANSPARENT } from './rules.ts'

export interface Histogram {
  /** The distinct opaque colors, in order of first use. */
  colors: number[]
  counts: number[]
  hasTransparency: boolean
  /** Fills `into` with the value for each pixel of each image in turn: that of its color, or `TRANSPARENT`. */
  translate<T extends Int16Array | Int32Array>(values: readonly number[], into: T): T
}

/** Pairs of a key and a value, by open addressing: several times faster than a Map. Key 0 is a free slot. */
type Table = Int32Array

const CLEAR_KEY = 1
const FIRST_KEY = 2

/** Pixels with alpha below `threshold` are transparent, and all others count as fully opaque. */
export function histogram(images: readonly Pixels[], threshold: number): Histogram {
  const total = images.reduce((sum, { pixels }) => sum + pixels.length, 0)
  // A roomy table has few collisions, but a small picture should not pay for one.
  let table: Table = new Int32Array(total > 4096 ? 8192 : 256)
  const found: number[] = []
  for (const { pixels } of images) {
    for (let at = 0; (at = count(pixels, at, threshold, table, found)) < pixels.length;) table = grown(table)
  }

  const keys = found.filter((key) => key !== CLEAR_KEY)
  return {
    colors: keys.map((key) => colorOf(key - FIRST_KEY)),
    counts: keys.map((key) => table[slotOf(table, key) + 1]),
    hasTransparency: keys.length < found.length,
    translate(values, into) {
      table[slotOf(table, CLEAR_KEY) + 1] = TRANSPARENT
      keys.forEach((key, id) => (table[slotOf(table, key) + 1] = values[id]))
      let start = 0
      for (const { pixels } of images) start = lookUp(pixels, threshold, table, into, start)
      return into
    },
  }
}

/** It has no branch, because art with holes would keep mispredicting one. */
function keyOf(pixel: number, threshold: number): number {
  return (((pixel & 0xffffff) + FIRST_KEY - CLEAR_KEY) & ((threshold - 1 - (pixel >>> 24)) >> 31)) + CLEAR_KEY
}

function slotOf(table: Table, key: number): number {
  const mask = table.length - 2
  let slot = (Math.imul(key, 0x9e3779b1) >>> Math.clz32(mask)) & mask
  while (table[slot] !== key && table[slot] !== 0) slot = (slot + 2) & mask
  return slot
}

/** Counts pixels from `at` on. It stops early, and says where, once the table is half full. */
function count(pixels: Uint32Array, at: number, threshold: number, table: Table, found: number[]): number {
  for (; at < pixels.length; at++) {
    const key = keyOf(pixels[at], threshold)
    const slot = slotOf(table, key)
    if (table[slot] === 0) {
      if (found.length * 4 >= table.length) break
      found.push((table[slot] = key))
    }
    table[slot + 1]++
  }
  return at
}

function lookUp(
  pixels: Uint32Array,
  threshold: number,
  table: Table,
  into: Int16Array | Int32Array,
  start: number,
): number {
  for (let at = 0; at < pixels.length; at++)
    into[start + at] = table[slotOf(table, keyOf(pixels[at], threshold)) + 1]
  return start + pixels.length
}

function grown(old: Table): Table {
  const table = new Int32Array(old.length * 4)
  for (let from = 0; from < old.length; from += 2) {
    if (old[from] === 0) continue
    const slot = slotOf(table, old[from])
    table[slot] = old[from]
    table[slot + 1] = old[from + 1]
  }
  return table
}
