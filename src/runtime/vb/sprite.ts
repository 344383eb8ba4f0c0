/**
 * A sprite holds VUEngine's two arrays. Its tiles array, `data`, is a header word, which is 1 for RLE, and then
 * CHARs. Its map array is cells, row by row.
 *
 * A "view" is what VUEngine calls a texture's frame: with `blend`, frame f of n has views f and n + f.
 *
 * Source: the Graphics page of the VUEngine user guide, and https://github.com/VUEngine/VUEngine-Core.
 */
import { remember } from '../remember.ts'
import type { Shape, Sprite } from '../sprite.ts'
import { AFFINE, cellRow, CHAR_BITS, HBIAS, LON, OBJECT, RON } from './vip.ts'

/** CHARs that are loaded together. */
export interface LayerPart {
  /** In bytes, into `data`. */
  readonly offset: number
  readonly count: number
}

export interface Layer {
  readonly data: Uint8Array
  readonly map: Uint8Array
  /** For a stereo pair, whose `map` is the left eye's. */
  readonly rightMap?: Uint8Array
  /** One for each view, or one for them all. */
  readonly parts: readonly LayerPart[]
  /** Each view has its own map. Otherwise one serves them all. */
  readonly optimized: boolean
  /** Equal for the members of a `tileset`, whose `data` is the same. */
  readonly tileset?: string
}

/** The size of every view, in cells. */
export interface Cells {
  readonly cols: number
  readonly rows: number
}

export type DisplayMode = keyof typeof WORLD_MODES

export interface VbSprite<S extends Shape = Shape> extends Sprite<S>, Layer, Cells {
  readonly machine: 'vb'
  /** How many pictures its `tileset` lists. */
  readonly tilesetPictures?: number
  /** Opaque black as value 1, to be shown beneath the rest. */
  readonly black?: Layer
  readonly blend: boolean
  readonly shared: boolean
  readonly display: DisplayMode
}

/** What one world shows: a layer, through one of its maps, to LON, RON or both. */
export interface Plane {
  layer: Layer
  map: Uint8Array
  eyes: number
  isBlack: boolean
}

export const WORLD_MODES = { bgmap: 0, hbias: HBIAS, affine: AFFINE, object: OBJECT }

export const HEADER_BYTES = 4
export const CHAR_BYTES = 16

/** From the back to the front. */
export function planesOf(sprite: Layer & { black?: Layer }): Plane[] {
  const planes: Plane[] = []
  for (const layer of sprite.black ? [sprite.black, sprite] : [sprite]) {
    const isBlack = layer !== sprite
    if (layer.rightMap) {
      planes.push({ layer, isBlack, map: layer.map, eyes: LON })
      planes.push({ layer, isBlack, map: layer.rightMap, eyes: RON })
    } else {
      planes.push({ layer, isBlack, map: layer.map, eyes: LON | RON })
    }
  }
  return planes
}

export function viewOf({ blend, frames }: VbSprite, frame: number, phase: number): number {
  return blend ? frame + phase * frames.length : frame
}

export function partOf({ parts }: Layer, view: number): LayerPart {
  return parts[view] ?? parts[0]
}

/** The most CHARs that a view needs to be loaded. */
export function largestPart({ parts }: Layer): number {
  return parts.reduce((most, { count }) => Math.max(most, count), 0)
}

/** Cell number `at` of a view, for a part that is loaded from CHAR `first` on. */
export function cellOf(
  { cols, rows }: Cells,
  plane: Pick<Plane, 'layer' | 'map'>,
  view: number,
  at: number,
  first: number,
): number {
  const { map, layer } = plane
  const cellsBefore = view * cols * rows
  const index = layer.optimized ? cellsBefore + at : at
  const cell = map[index * 2] | (map[index * 2 + 1] << 8)
  // Where all views share one map and one part, each has its own CHAR for every cell.
  const charsBefore = !layer.optimized && layer.parts.length === 1 ? cellsBefore : 0
  return (cell & ~CHAR_BITS) | ((cell + first + charsBefore) & CHAR_BITS)
}

/** By data and then by offset. A part always gives the same array, so that the array can serve as a key. */
const charCache = /* @__PURE__ */ new WeakMap<Uint8Array, Map<number, Uint16Array>>()

/** A part's CHARs, 8 rows each. */
export function charsOf({ data }: Layer, part: LayerPart): Uint16Array {
  const byOffset = remember(charCache, data, () => new Map())
  return remember(byOffset, part.offset, () => readChars(data, part))
}

function readChars(data: Uint8Array, part: LayerPart): Uint16Array {
  const isRle = data[0] !== 0
  const bytes = isRle ? unpackRle(data, part) : data.subarray(part.offset)
  return new Uint16Array(bytes.buffer, bytes.byteOffset, part.count * 8)
}

/**
 * VUEngine reads and writes little-endian 32-bit words from their high end, which `^ 3` does here.
 *
 *   run  7-4         3-0
 *        length - 1  two pixels
 */
function unpackRle(data: Uint8Array, { offset, count }: LayerPart): Uint8Array {
  const bytes = new Uint8Array(count * CHAR_BYTES)
  let nibble = 0
  for (let from = offset; nibble < bytes.length * 2; from++) {
    const run = data[from ^ 3]
    const end = nibble + (run >> 4) + 1
    for (; nibble < end; nibble++) bytes[(nibble >> 1) ^ 3] |= (run & 15) << (nibble & 1 ? 0 : 4)
  }
  return bytes
}

/** Reads the CHAR value at x, y of a view. */
export function valueReader(size: Cells, plane: Plane, view: number): (x: number, y: number) => number {
  const rows = charsOf(plane.layer, partOf(plane.layer, view))
  return (x, y) => {
    const cell = cellOf(size, plane, view, (y >> 3) * size.cols + (x >> 3), 0)
    return (cellRow(rows, (cell & CHAR_BITS) * 8, cell, y & 7) >> (2 * (x & 7))) & 3
  }
}
