/** A map in BGMAP memory. When all views are resident they lie side by side, and wrap to new bands. */

import { cellOf, type Cells, type Plane } from '../sprite.ts'
import { BGMAPS, HFLIP, MAP_SIDE, sourceAt, VFLIP, type Source } from '../vip.ts'
import { free, takeArea, type Area, type Memory } from './memory.ts'
import { createPool, type Lease } from './pool.ts'

export type Flip = 'none' | 'x' | 'y' | 'xy'

/** How a plane's cells are read. */
export interface TextureSpec extends Cells {
  plane: Plane
  palette: number
  flip: Flip
  /** Blank cells on each side of each view. */
  padding: Cells
  /** How many views BGMAP memory holds at once. */
  slots: number
  recyclable: boolean
}

const textures = /* @__PURE__ */ createPool<Area>()
const ids = /* @__PURE__ */ new WeakMap<object, number>()
let lastId = 0

function idOf(thing: object): number {
  const id = ids.get(thing) ?? ++lastId
  ids.set(thing, id)
  return id
}

function slotsOf({ cols, rows, padding, slots }: TextureSpec): Cells & { across: number } {
  const size = { cols: cols + 2 * padding.cols, rows: rows + 2 * padding.rows }
  return { ...size, across: Math.max(1, Math.min(slots, Math.floor(MAP_SIDE / size.cols))) }
}

function keyOf({ plane, palette, flip, padding }: TextureSpec): string {
  return [idOf(plane.map), palette, flip, padding.cols, padding.rows].join()
}

/** Sprites with one CharSet and equal specs share the texture. */
export function takeTexture(memory: Memory, name: string, spec: TextureSpec, charSet: object): Lease<Area> {
  const { cols, rows, across } = slotsOf(spec)
  const size = { cols: cols * across, rows: rows * Math.ceil(spec.slots / across) }
  return textures(
    charSet,
    keyOf(spec),
    () => takeArea(memory, name, size, spec.recyclable),
    (area) => (spec.recyclable ? (area.idle = true) : free(memory, area)),
  )
}

export function textureCell(
  spec: TextureSpec,
  view: number,
  col: number,
  row: number,
  firstChar: number,
): number {
  const { cols, rows, flip } = spec
  const [inX, inY] = [flip.includes('x'), flip.includes('y')]
  const at = (inY ? rows - 1 - row : row) * cols + (inX ? cols - 1 - col : col)
  const cell = cellOf(spec, spec.plane, view, at, firstChar)
  return (cell ^ (inX ? HFLIP : 0) ^ (inY ? VFLIP : 0)) | (spec.palette << 14)
}

/** Writes the cells that a view needs, unless they are there. */
export function loadTexture(
  { words }: Memory,
  area: Area,
  spec: TextureSpec,
  view: number,
  firstChar: number,
): Source {
  const { cols, rows, across } = slotsOf(spec)
  const cornerOf = (slot: number): number =>
    (area.row + Math.floor(slot / across) * rows + spec.padding.rows) * MAP_SIDE +
    (area.col + (slot % across) * cols + spec.padding.cols)
  const firstView = spec.slots === 1 && spec.plane.layer.optimized ? view : 0
  const contents = `${firstChar} ${firstView}`
  if (area.contents !== contents) {
    area.contents = contents
    clearArea(words, area)
    for (let slot = 0; slot < spec.slots; slot++) {
      for (let row = 0, start = BGMAPS + cornerOf(slot); row < spec.rows; row++, start += MAP_SIDE) {
        for (let col = 0; col < spec.cols; col++)
          words[start + col] = textureCell(spec, firstView + slot, col, row, firstChar)
      }
    }
  }
  return sourceAt(cornerOf(view % spec.slots))
}

/** The engine leaves CHAR 0 blank. */
export function clearArea(words: Uint16Array, { col, row, cols, rows }: Area): void {
  for (let start = BGMAPS + row * MAP_SIDE + col; rows-- > 0; start += MAP_SIDE)
    words.fill(0, start, start + cols)
}
