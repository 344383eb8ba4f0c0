/** Who has which of the 16 hardware sprites, and what is in them. */
import { touches } from '../bounds.ts'
import { claimSprite, releasePens } from '../claims.ts'
import { SpriteError } from '../error.ts'
import { anchorOf, flipsX, flipsY, type DrawOptions, type Flip } from '../options.ts'
import type { PenBank } from '../pens.ts'
import type { Surface } from '../software/surface.ts'
import type { Codec } from '../sprite.ts'
import { CELL, CELL_BYTES, hideSlot, placeSlot, SLOTS, type Magnification } from './asic.ts'
import { cellCount, cellOffset, type PlusSprite } from './sprite.ts'

/** A frame in sprite memory. All of its slots point to the same one of these. */
interface LoadedFrame {
  data: Uint8Array
  frame: number
  firstSlot: number
  /** The pen table and the flip that it was loaded with, as text. */
  style: string
}

export interface Slots {
  asic: Uint8Array
  bank: PenBank
  /** Its clip bounds hardware sprites too. */
  surface: Surface
  /** Mode 2 pixels in one pixel of the screen. */
  unit: 1 | 2 | 4
  /** `draw` may use the slots from `start` to before `end`, and has taken those from `next` up. */
  start: number
  end: number
  next: number
  /** The sprite in each slot that the program drives itself. */
  holders: (PlusSprite | undefined)[]
  /** What each slot's pixels are, where that is known. */
  contents: (LoadedFrame | undefined)[]
}

export interface PlusCodec extends Codec<PlusSprite, Slots> {
  /** Writes a frame to sprite memory through a pen table. That memory now holds frame `from`, or -1. */
  load(sprite: PlusSprite, frame: number, from: number, cells: Uint8Array, table: number[]): void
}

export function createSlots(asic: Uint8Array, bank: PenBank, unit: Slots['unit'], surface: Surface): Slots {
  const contents = Array<undefined>(SLOTS)
  bank.repaint = (moves) => {
    for (let at = 0; at < SLOTS * CELL_BYTES; at++) asic[at] = moves[asic[at]] ?? asic[at]
    contents.fill(undefined)
  }
  return { asic, bank, surface, unit, start: 0, end: SLOTS, next: SLOTS, holders: [], contents }
}

/** Puts a frame in the slots from `firstSlot` up, with as little uploading as what is there allows. */
export function loadFrame(
  slots: Slots,
  sprite: PlusSprite,
  frame: number,
  firstSlot: number,
  options: DrawOptions = {},
): void {
  const { flip } = options
  const claim = claimSprite(slots.bank, sprite, options)
  const wanted = { data: sprite.data, frame, firstSlot, style: claim.tableKey + flip }
  const endSlot = firstSlot + cellCount(sprite)
  const from = frameInPlace(slots, wanted, endSlot)
  slots.contents.fill(wanted, firstSlot, endSlot)
  if (from === frame) return
  const codec = sprite.codec as PlusCodec
  const cells = slots.asic.subarray(firstSlot * CELL_BYTES, endSlot * CELL_BYTES)
  // A delta does not fit a mirrored frame.
  codec.load(sprite, frame, flip ? -1 : from, cells, claim.table)
  if (flip) mirrorCells(cells, sprite, frame, flip)
}

/** The hardware cannot flip, so the pixels change places in sprite memory. */
function mirrorCells(cells: Uint8Array, sprite: PlusSprite, frame: number, flip: Flip): void {
  const { width, height } = sprite.frames[frame]
  const unflipped = cells.slice()
  for (let y = 0; y < height; y++) {
    const fromY = flipsY(flip) ? height - 1 - y : y
    for (let x = 0; x < width; x++) {
      const fromX = flipsX(flip) ? width - 1 - x : x
      cells[cellOffset(x, y, sprite.width)] = unflipped[cellOffset(fromX, fromY, sprite.width)]
    }
  }
}

/** The frame of the same sprite that these slots hold whole, and in the same style, or else -1. */
function frameInPlace({ contents }: Slots, wanted: LoadedFrame, endSlot: number): number {
  const old = contents[wanted.firstSlot]
  // Draws go from the last slot down, so the last cell is the first to be overwritten.
  if (!old || old !== contents[endSlot - 1]) return -1
  const isAlike = old.data === wanted.data && old.firstSlot === wanted.firstSlot && old.style === wanted.style
  return isAlike ? old.frame : -1
}

/** Lays a sprite's cells side by side, in the slots from `first` up. x counts mode 2 pixels. */
export function placeCells(
  asic: Uint8Array,
  sprite: PlusSprite,
  first: number,
  x: number,
  y: number,
  magnify: Magnification,
): void {
  const [wide, tall] = magnify
  let slot = first
  for (let row = 0; row < sprite.height; row += CELL) {
    for (let column = 0; column < sprite.width; column += CELL) {
      placeSlot(asic, slot, x + column * wide, y + row * tall, magnify)
      slot++
    }
  }
}

/** Takes slots from 15 down, so that later draws are in front. */
export function drawInSlots(
  slots: Slots,
  sprite: PlusSprite,
  frame: number,
  x: number,
  y: number,
  options: DrawOptions & { magnify?: Magnification; op?: string },
): void {
  const { unit, surface } = slots
  const { magnify = [unit, 1], op = 'over' } = options
  const canMagnify = /^[124],[124]$/.test(magnify.join())
  if (op !== 'over' || !canMagnify) {
    throw new SpriteError(`${sprite.name} takes no op, and magnify 1, 2 or 4`)
  }
  const { width, height } = sprite.frames[frame]
  // The size of a sprite's pixel in the screen's. The anchor is one, so it is magnified too.
  const wide = magnify[0] / unit
  const tall = magnify[1]
  const anchor = anchorOf(sprite.frames[frame], options.flip)
  const left = x + anchor.x - anchor.x * wide
  const top = y + anchor.y - anchor.y * tall
  if (!touches(surface.clip, left, top, width * wide, height * tall)) return

  const first = slots.next - cellCount(sprite)
  if (first < slots.start) {
    throw new SpriteError(
      `${sprite.name} needs more than the 16 hardware sprites: clear(), or use frame=, or import backgrounds, tiles and text with sprite=cpc`,
    )
  }
  loadFrame(slots, sprite, frame, first, options)
  placeCells(slots.asic, sprite, first, left * unit, top, magnify)
  slots.next = first
  surface.clip.cutCells?.(slots, sprite, left, top, wide, tall)
}

export function freeDrawnSlots(slots: Slots): void {
  for (let slot = slots.next; slot < slots.end; slot++) hideSlot(slots.asic, slot)
  slots.next = slots.end
  releasePens(slots.bank, slots.holders)
}
