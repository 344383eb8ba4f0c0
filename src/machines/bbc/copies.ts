/** The stored copies of a sprite's frames, and what it takes a 6502 to draw them. */
import { routineFor, type NamedRoutine } from '../../codegen/6502/routines/index.ts'
import { widest, type Range } from '../../codegen/6502/timing.ts'
import { geometry, lineBytes, type Mode } from '../../runtime/bbc/video.ts'
import { rawLayout } from '../../runtime/packed/raw.ts'
import type { Storage } from '../../runtime/packed/sprite.ts'
import type { Cost } from '../../runtime/sprite.ts'
import { copiesWithin, type Copy, type StoredFrame } from '../packed/copies.ts'

export interface Stored {
  mode: Mode
  data: Uint8Array
  storage?: Storage
  frames: readonly StoredFrame[]
}

const MAX_TIMES = 4096
const rawTimes = new Map<string, Range>()

export function copiesOf({ mode, frames }: Stored): Copy[] {
  const screen = geometry(mode)
  return copiesWithin(frames, screen.planes, screen)
}

/** Where a copy's mask starts in the data, with `mask=separate`. */
export function maskOffset(storage: Storage, { offset, columns, height }: Copy): number {
  return offset + (rawLayout(storage, columns, height).mask ?? 0)
}

export function routineOf({ mode, storage }: Stored, copies: Copy[]): NamedRoutine {
  return routineFor(
    storage,
    lineBytes(mode),
    copies.reduce((most, { columns }) => Math.max(most, columns), 0),
  )
}

export function dataCost(stored: Stored): Cost {
  const { data, storage } = stored
  const copies = copiesOf(stored)
  if (copies.length === 0) return { bytes: data.length }
  const routine = routineOf(stored, copies)

  let range: Range = { best: Infinity, worst: 0 }
  // Raw frames of one size all take the same time.
  const distinct = storage ? new Map(copies.map((copy) => [copy.columns * 512 + copy.height, copy])) : copies
  for (const copy of distinct.values()) {
    const time = storage
      ? rawTime(routine, copy, data)
      : routine.time(copy, data.subarray(copy.offset), range)
    if (time !== range) range = widest([range, time])
  }
  return { bytes: data.length, ...range, unit: 'cycles' }
}

function rawTime(routine: NamedRoutine, copy: Copy, data: Uint8Array): Range {
  const key = `${routine.name} ${copy.columns} ${copy.height}`
  const time = rawTimes.get(key) ?? routine.time(copy, data)
  if (rawTimes.size === MAX_TIMES) rawTimes.clear()
  rawTimes.set(key, time)
  return time
}
