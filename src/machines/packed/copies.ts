import type { Rectangle } from '../../codegen/timing.ts'
import type { Size } from '../../options/schema.ts'
import { columnsOf, type Planes } from '../../runtime/packed/pixels.ts'
import type { PackedFrame } from '../../runtime/packed/sprite.ts'

export type StoredFrame = Size & PackedFrame & { offset: number }

/** A frame at one shift. */
export interface Copy extends Rectangle {
  offset: number
}

/** By frame, then by shift. None if one is larger than the screen, since the machines' routines do not clip. */
export function copiesWithin(frames: readonly StoredFrame[], planes: Planes, screen: Rectangle): Copy[] {
  const copies = frames.flatMap(({ width, height, offset, shifts = [offset] }) =>
    shifts.map((start, shift) => ({ offset: start, columns: columnsOf(planes, width + shift), height })),
  )
  return copies.every(({ columns, height }) => columns <= screen.columns && height <= screen.height)
    ? copies
    : []
}
