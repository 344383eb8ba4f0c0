/** The stored copies of a sprite's frames, and what it takes a 6502 to draw them. */
import { rawCycles, runsRoutine } from './routines/index.ts'
import { NO_TIMES, widest } from '../../cpu/timing.ts'
import { geometry, lineBytes, type BbcMode } from '../../runtime/bbc/video.ts'
import { rawLayout } from '../../runtime/software/raw.ts'
import type { Storage } from '../../runtime/software/sprite.ts'
import type { Cost } from '../../runtime/sprite.ts'
import { costOf } from '../budget.ts'
import { copiesWithin, distinctSizes, type Copy, type StoredFrame } from '../software/copies.ts'

export interface Stored {
  mode: BbcMode
  data: Uint8Array
  storage?: Storage
  frames: readonly StoredFrame[]
}

export function copiesOf({ mode, frames }: Stored): Copy[] {
  const screen = geometry(mode)
  return copiesWithin(frames, screen.planes, screen)
}

/** Where a copy's mask starts in the data, with `mask=separate`. */
export function maskOffset(storage: Storage, { offset, columns, height }: Copy): number {
  return offset + (rawLayout(storage, columns, height).mask ?? 0)
}

export function dataCost(stored: Stored): Cost {
  const { data, storage } = stored
  const copies = copiesOf(stored)
  const width = lineBytes(stored.mode)
  if (storage || copies.length === 0) {
    const times = distinctSizes(copies).map((size) => rawCycles(storage as Storage, size, width))
    return costOf(data.length, times, 'cycles')
  }
  const routine = runsRoutine('over', copies, width)
  const range = copies.reduce(
    (known, copy) => widest([known, routine.time(copy, data.subarray(copy.offset), known)]),
    NO_TIMES,
  )
  return costOf(data.length, [range], 'cycles')
}
