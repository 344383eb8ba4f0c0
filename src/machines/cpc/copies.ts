import type { Rectangle } from '../../codegen/z80/routines/software.ts'
import type { Size } from '../../options/schema.ts'
import { LINE_BYTES, LINES } from '../../runtime/cpc/video.ts'
import { columnsOf, type Planes } from '../../runtime/packed/pixels.ts'

export interface Copy extends Rectangle {
  offset: number
}

/** Each stored copy of each frame. None if one is larger than the screen, since the Z80 routines do not clip. */
export function drawableCopies(
  frames: readonly (Size & { offset: number; shifts?: readonly number[] })[],
  planes: Planes,
): Copy[] {
  const copies = frames.flatMap(({ width, height, offset, shifts = [offset] }) =>
    shifts.map((start, shift) => ({ offset: start, columns: columnsOf(planes, width + shift), height })),
  )
  return copies.every(({ columns, height }) => columns <= LINE_BYTES && height <= LINES) ? copies : []
}
