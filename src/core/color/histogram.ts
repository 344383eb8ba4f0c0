/** The distinct colors of some images. Later steps work on each color once, and then on no pixel but by look-up. */
import { colorOf, type Pixels } from '../../runtime/pixel.ts'
import { HASH_MULTIPLIER } from '../bytes.ts'
import { alphaOf } from '../image/rgba.ts'
import { everyPixel, mapPixels } from './recent-pixels.ts'
import { TRANSPARENT } from './rules.ts'

export interface Histogram {
  /** The distinct opaque colors, in order of first use. */
  colors: number[]
  /** Pixels by color. Worked out on demand, because only quantizing and reports need it. */
  counts: () => number[]
  hasTransparency: boolean
  /** For each pixel of each image in turn: its color's place in `colors` plus 1, or `TRANSPARENT_ID`. */
  ids(): ColorIds
  /** For each pixel of each image in turn: the pen that is listed for its color, or `TRANSPARENT`. */
  paint(pens: readonly number[]): Int16Array
}

/** Narrow ids halve the memory that a large sheet takes. Only a photograph has too many colors for them. */
export type ColorIds = Uint16Array | Uint32Array

/**
 * Numbers the colors from 1, in order of first use. It is a hash table with open addressing, which is
 * several times as fast as a Map.
 */
interface ColorTable {
  colors: number[]
  /** Each holds a color's id, or 0 if it is free. Their count is a power of two. */
  slots: Int32Array
}

export const TRANSPARENT_ID = 0

const MAX_NARROW_ID = 0xffff
const FIRST_SLOTS = 256
const SLOTS_PER_COLOR = 4

/** Pixels with alpha below `threshold` are transparent, and all others count as fully opaque. */
export function histogram(images: readonly Pixels[], threshold: number): Histogram {
  const table: ColorTable = { colors: [], slots: new Int32Array(FIRST_SLOTS) }
  const { colors } = table
  let knownIds: ColorIds | undefined
  let counts: number[] | undefined

  function ids(): ColorIds {
    knownIds ??= findIds(images, threshold, table)
    return knownIds
  }

  return {
    colors,
    ids,
    hasTransparency: ids().includes(TRANSPARENT_ID),
    counts() {
      counts ??= countIds(ids(), colors.length)
      return counts
    },
    paint(pens) {
      // Fresh memory would cost as much as the look-up, and only a report asks for the ids again.
      const painted = lookUpInPlace(ids(), byId(pens, TRANSPARENT))
      knownIds = undefined
      return painted
    },
  }
}

/** A value for each color, as a table by id. */
export function byId(values: readonly number[], forTransparent: number): Int16Array {
  const table = new Int16Array(values.length + 1)
  table[TRANSPARENT_ID] = forTransparent
  table.set(values, 1)
  return table
}

/** Whether the images have no more opaque colors than this. It stops at the first that is too many. */
export function hasAtMostColors(images: readonly Pixels[], threshold: number, most: number): boolean {
  const table: ColorTable = { colors: [], slots: new Int32Array(FIRST_SLOTS) }
  return everyPixel(images, (pixel) => idOfPixel(table, pixel, threshold) <= most)
}

function findIds(images: readonly Pixels[], threshold: number, table: ColorTable): ColorIds {
  const valueOf = (pixel: number): number => idOfPixel(table, pixel, threshold)
  const total = images.reduce((sum, { pixels }) => sum + pixels.length, 0)
  const narrow = mapPixels(images, valueOf, new Uint16Array(total))
  return table.colors.length <= MAX_NARROW_ID ? narrow : mapPixels(images, valueOf, new Uint32Array(total))
}

function idOfPixel(table: ColorTable, pixel: number, threshold: number): number {
  if (alphaOf(pixel) < threshold) return TRANSPARENT_ID
  const color = colorOf(pixel)
  return table.slots[slotOf(table, color)] || add(table, color)
}

/** The slot that holds this color's id, or else the free one where it belongs. */
function slotOf({ slots, colors }: ColorTable, color: number): number {
  const lastSlot = slots.length - 1
  let slot = Math.imul(color, HASH_MULTIPLIER) >>> Math.clz32(lastSlot)
  while (slots[slot] !== 0 && colors[slots[slot] - 1] !== color) slot = (slot + 1) & lastSlot
  return slot
}

function add(table: ColorTable, color: number): number {
  const { colors } = table
  if (colors.length * SLOTS_PER_COLOR >= table.slots.length) {
    table.slots = new Int32Array(table.slots.length * 4)
    for (let i = 0; i < colors.length; i++) table.slots[slotOf(table, colors[i])] = i + 1
  }
  colors.push(color)
  table.slots[slotOf(table, color)] = colors.length
  return colors.length
}

function countIds(ids: ColorIds, colorCount: number): number[] {
  const countOfId = new Int32Array(colorCount + 1)
  for (let at = 0; at < ids.length; at++) countOfId[ids[at]]++
  return Array.from(countOfId.subarray(1))
}

function lookUpInPlace(ids: ColorIds, valueOfId: Int16Array): Int16Array {
  const values = new Int16Array(ids.buffer, 0, ids.length)
  for (let at = 0; at < ids.length; at++) values[at] = valueOfId[ids[at]]
  return values
}
