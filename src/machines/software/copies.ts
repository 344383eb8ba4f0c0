/** A software sprite stores a copy of each frame for each shift. Timing and exports go through them all. */
import type { Rectangle } from '../../cpu/timing.ts'
import type { Size } from '../../core/sizes.ts'
import { columnsOf, type Planes } from '../../runtime/software/pixels.ts'
import type { SoftwareFrame } from '../../runtime/software/sprite.ts'

export type StoredFrame = Size & SoftwareFrame & { offset: number }

/** A frame at one shift. */
export interface Copy extends Rectangle {
  offset: number
}

const MORE_THAN_ANY_HEIGHT = 512

/** By frame, then by shift. None if one is larger than the screen, which no routine can draw. */
export function copiesWithin(frames: readonly StoredFrame[], planes: Planes, screen: Rectangle): Copy[] {
  const copies: Copy[] = []
  for (const { width, height, offset, shifts = [offset] } of frames) {
    for (const [shift, start] of shifts.entries()) {
      const columns = columnsOf(planes, width + shift)
      if (columns > screen.columns || height > screen.height) return []
      copies.push({ offset: start, columns, height })
    }
  }
  return copies
}

/** One copy of each size. Raw data takes the same time whatever it shows, and a sheet has few sizes. */
export function distinctSizes(copies: readonly Copy[]): Rectangle[] {
  const bySize = new Map<number, Rectangle>()
  for (const copy of copies) bySize.set(copy.columns * MORE_THAN_ANY_HEIGHT + copy.height, copy)
  return [...bySize.values()]
}
