/** Who has which of the 16 hardware sprites, and what is in them. */
import { SpriteError } from '../error.ts'
import { refuseClaim, tryClaim, type PenBank } from '../pens.ts'
import type { Codec } from '../sprite.ts'
import { CELL, CELL_BYTES, setAttributes, SLOTS, type Magnification } from './asic.ts'
import { cellCount, cellsAlong, type PlusSprite } from './sprite.ts'

/** The cells of one frame all point to one of these. */
interface Contents {
  data: Uint8Array
  frame: number
  first: number
  translation: string
}

export interface Slots {
  asic: Uint8Array
  bank: PenBank
  /** Mode 2 pixels in one pixel of the screen. */
  unit: 1 | 2 | 4
  /** `draw` has taken the slots from here up, but for those that the program holds. */
  lowestDrawn: number
  /** The sprite in each slot that the program drives itself. */
  held: (PlusSprite | undefined)[]
  contents: (Contents | undefined)[]
}

export interface PlusCodec extends Codec<PlusSprite, Slots> {
  /** Writes a frame to sprite memory through a pen table. That memory now holds frame `from`, if given. */
  load(sprite: PlusSprite, frame: number, from: number | undefined, cells: Uint8Array, table: number[]): void
}

export function loadFrame(slots: Slots, sprite: PlusSprite, frame: number, first: number): void {
  const { asic, bank, contents } = slots
  const { table } = tryClaim(bank, sprite) ?? refuseClaim(bank, sprite)
  const end = first + cellCount(sprite)
  const wanted = { data: sprite.data, frame, first, translation: table.join() }
  const old = contents[first]
  let intact = old?.data === wanted.data && old.first === first && old.translation === wanted.translation
  for (let slot = first; slot < end; slot++) {
    intact &&= contents[slot] === old
    contents[slot] = wanted
  }
  const from = intact ? old?.frame : undefined
  if (from === frame) return
  ;(sprite.codec as PlusCodec).load(
    sprite,
    frame,
    from,
    asic.subarray(first * CELL_BYTES, end * CELL_BYTES),
    table,
  )
}

/** x counts mode 2 pixels. */
export function placeCells(
  asic: Uint8Array,
  sprite: PlusSprite,
  first: number,
  x: number,
  y: number,
  magnify: Magnification,
): void {
  if (!magnify.every((factor) => [1, 2, 4].includes(factor)))
    throw new SpriteError(`${sprite.name}: magnify takes 1, 2 or 4`)
  const columns = cellsAlong(sprite.width)
  for (let cell = 0; cell < cellCount(sprite); cell++) {
    const left = x + (cell % columns) * CELL * magnify[0]
    setAttributes(asic, first + cell, left, y + Math.floor(cell / columns) * CELL * magnify[1], magnify)
  }
}

/** Takes slots from 15 down, so that later draws are in front. */
export function drawInSlots(
  slots: Slots,
  sprite: PlusSprite,
  frame: number,
  x: number,
  y: number,
  { magnify = [slots.unit, 1], op = 'over' }: { magnify?: Magnification; op?: string },
): void {
  if (op !== 'over') throw new SpriteError(`${sprite.name}: op ${op} needs sprite=cpc`)
  const cells = cellCount(sprite)
  let first = slots.lowestDrawn - cells
  while (first >= 0 && slots.held.slice(first, first + cells).some(Boolean)) first--
  if (first < 0) {
    throw new SpriteError(
      `${sprite.name} needs ${cells} of the ${SLOTS} hardware sprites, and too few are free. Call clear() each frame, cut sheets with frame=, and import backgrounds, tiles and text with sprite=cpc`,
    )
  }
  loadFrame(slots, sprite, frame, first)
  // The anchor is a pixel of the sprite, so it is magnified with it.
  const { anchor } = sprite.frames[frame]
  const left = (x + anchor.x) * slots.unit - anchor.x * magnify[0]
  placeCells(slots.asic, sprite, first, left, y + anchor.y - anchor.y * magnify[1], magnify)
  slots.lowestDrawn = first
}

export function freeDrawnSlots(slots: Slots): void {
  const { asic, held, bank } = slots
  for (; slots.lowestDrawn < SLOTS; slots.lowestDrawn++)
    if (!held[slots.lowestDrawn]) setAttributes(asic, slots.lowestDrawn)
  for (const sprite of bank.claims.keys())
    if (!held.includes(sprite as PlusSprite)) bank.claims.delete(sprite)
}
