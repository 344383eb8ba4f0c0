/** The stored copies of a sprite's frames, and what it takes a 6502 to draw them. */
import { routineFor, type NamedRoutine } from '../../codegen/6502/routines/index.ts'
import { widest, type Extent, type Range } from '../../codegen/6502/timing.ts'
import { LINES, lineBytes, PLANES, type Mode } from '../../runtime/bbc/video.ts'
import { columnsOf } from '../../runtime/packed/pixels.ts'
import { rawLayout } from '../../runtime/packed/raw.ts'
import type { PackedFrame, Storage } from '../../runtime/packed/sprite.ts'
import type { Cost, Frame } from '../../runtime/sprite.ts'

export interface Stored {
  mode: Mode
  data: Uint8Array
  storage?: Storage
  frames: readonly (Pick<Frame, 'offset' | 'width' | 'height'> & PackedFrame)[]
}

/** A frame at one shift. */
export interface Copy extends Extent {
  offset: number
}

const MAX_TIMES = 4096
const rawTimes = new Map<string, Range>()

/** By frame, then by shift. */
export function copiesOf({ mode, frames }: Stored): Copy[] {
  return frames.flatMap(({ width, height, offset, shifts = [offset] }) =>
    shifts.map((start, shift) => ({
      offset: start,
      columns: columnsOf(PLANES[mode], width + shift),
      height,
    })),
  )
}

/** Where a copy's stored mask starts in the data, if it has one. */
export function maskOffset(storage: Storage, { offset, columns, height }: Copy): number | undefined {
  const { mask } = rawLayout(storage, columns, height)
  return mask === undefined ? undefined : offset + mask
}

/** There is none for a frame larger than the screen: the routines do not clip. */
export function routineOf({ mode, storage }: Stored, copies: Copy[]): NamedRoutine | undefined {
  const columns = copies.reduce((most, copy) => Math.max(most, copy.columns), 0)
  const fits = columns <= lineBytes(mode) && copies.every(({ height }) => height <= LINES)
  return fits ? routineFor(storage, lineBytes(mode), columns) : undefined
}

export function dataCost(stored: Stored): Cost {
  const { data, storage } = stored
  const copies = copiesOf(stored)
  const routine = routineOf(stored, copies)
  if (!routine) return { bytes: data.length }

  // Raw frames of one size all take the same time.
  const distinct = storage ? new Map(copies.map((copy) => [copy.columns * 512 + copy.height, copy])) : copies
  const times = Array.from(distinct.values(), (copy) => {
    if (!storage) return routine.time(copy, data.subarray(copy.offset))
    const key = `${routine.name} ${copy.columns} ${copy.height}`
    const time = rawTimes.get(key) ?? routine.time(copy, data)
    if (rawTimes.size === MAX_TIMES) rawTimes.clear()
    rawTimes.set(key, time)
    return time
  })
  return { bytes: data.length, ...widest(times), unit: 'cycles' }
}
