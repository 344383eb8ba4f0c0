/** Driving hardware sprites as a program on the machine would: they stay as they are left. */
import { SpriteError } from '../error.ts'
import { frameIndex, type FrameRef } from '../sprite.ts'
import { setAttributes, SLOTS, type Magnification } from './asic.ts'
import { loadFrame, placeCells, type Slots } from './slots.ts'
import { cellCount, type PlusSprite } from './sprite.ts'

export interface HeldSprite<T> {
  /** Uploads a frame, by a delta where there is one. */
  show(frame: FrameRef<T>): void
  /** As in the registers: x counts mode 2 pixels, and places the top left corner. */
  move(x: number, y: number, magnify?: Magnification): void
  hide(): void
  /** Hides it, and gives its slots back to `draw`. */
  release(): void
}

/** Loads a sprite's first frame into the slots from `first` up, which `draw` and `clear` then leave alone. */
export function holdSlots<T extends PlusSprite>(
  { slots }: { slots: Slots },
  first: number,
  sprite: T,
): HeldSprite<T> {
  const own = Array.from({ length: cellCount(sprite) }, (_, cell) => first + cell)
  if (!Number.isInteger(first) || first < 0 || first + own.length > SLOTS) {
    throw new SpriteError(
      `${sprite.name} has ${own.length} cells: give a first slot from 0 to ${SLOTS - own.length}`,
    )
  }
  const rival = own.map((slot) => slots.held[slot]).find(Boolean)
  if (rival) throw new SpriteError(`${sprite.name} needs a slot that ${rival.name} holds: release that first`)

  const held: HeldSprite<T> = {
    show: (frame) => loadFrame(slots, sprite, frameIndex(sprite, frame), first),
    move: (x, y, magnify = [slots.unit, 1]) =>
      placeCells(slots.asic, sprite, first, Math.floor(x), Math.floor(y), magnify),
    hide: () => own.forEach((slot) => setAttributes(slots.asic, slot)),
    release() {
      held.hide()
      for (const slot of own) slots.held[slot] = undefined
    },
  }
  held.show(0)
  held.hide()
  for (const slot of own) slots.held[slot] = sprite
  return held
}
