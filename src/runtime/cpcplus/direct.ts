/** Driving hardware sprites as a program on the machine would: they stay as they are left. */
import { SpriteError } from '../error.ts'
import { setInks } from '../pens.ts'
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

/** Takes a sprite's `palette`: entry 0 is ignored. From then on, hardware sprites keep their own pen numbers. */
export function setSpritePalette({ slots: { bank } }: { slots: Slots }, colors: readonly number[]): void {
  setInks(bank, colors.map(bank.ink))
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
  const holders = (slots.held ??= [])
  const rival = own.map((slot) => holders[slot]).find(Boolean)
  if (rival) throw new SpriteError(`${sprite.name} needs a slot that ${rival.name} holds: release that first`)

  const held: HeldSprite<T> = {
    show(frame) {
      loadFrame(slots, sprite, frameIndex(sprite, frame), first)
      slots.heldClaims = new Map(
        [...slots.bank.claims].filter(([owner]) => owner === sprite || holders.includes(owner as T)),
      )
    },
    move: (x, y, magnify = [slots.unit, 1]) =>
      placeCells(slots.asic, sprite, first, Math.floor(x), Math.floor(y), magnify),
    hide: () => own.forEach((slot) => setAttributes(slots.asic, slot)),
    release() {
      held.hide()
      holders.fill(undefined, first, first + own.length)
      if (!holders.includes(sprite)) slots.heldClaims?.delete(sprite)
      divideSlots(slots, holders)
    },
  }
  slots.contents.fill(undefined)
  held.show(0)
  held.hide()
  for (const slot of own) holders[slot] = sprite
  divideSlots(slots, holders)
  return held
}

/** Leaves `draw` the longest stretch of slots that nothing holds. What it drew outside that is hidden. */
function divideSlots(slots: Slots, holders: (PlusSprite | undefined)[]): void {
  let [start, end] = [0, 0]
  for (let from = 0, slot = 0; slot < SLOTS; slot++) {
    if (holders[slot]) from = slot + 1
    else if (slot + 1 - from >= end - start) [start, end] = [from, slot + 1]
  }
  for (let slot = slots.next; slot < slots.end; slot++) {
    if (!holders[slot] && (slot < start || slot >= end)) setAttributes(slots.asic, slot)
  }
  const hasDrawn = slots.next < slots.end
  Object.assign(slots, { start, end, next: hasDrawn ? Math.min(Math.max(slots.next, start), end) : end })
}
