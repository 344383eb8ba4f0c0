/** Frames that are kept ready to draw, since decoding, mirroring and translating one takes far longer than a draw. */
import { remember } from '../remember.ts'
import type { Claim } from '../claims.ts'
import type { Sprite } from '../sprite.ts'
import type { Stamp } from './stamp.ts'

/** One frame's stamps, by a number for each way to draw it. */
type Variants = (Stamp | undefined)[]

/** By frame. */
type ReadyFrames = (Variants | undefined)[]

interface Prepared {
  byTable: Map<string, ReadyFrames>
  /** The pen table of the last draw, and its frames. Most draws have the same one. */
  table?: readonly number[]
  frames: ReadyFrames
}

/** By a sprite's data. */
export type PreparedCache = WeakMap<Uint8Array, Prepared>

const MAX_PEN_TABLES = 16

/** The place for a frame as a claim's pen table translates it. The caller fills its gaps. */
export function preparedVariants(
  cache: PreparedCache,
  { data }: Sprite,
  frame: number,
  { table, tableKey }: Claim,
): Variants {
  const prepared = remember(cache, data, () => ({ byTable: new Map(), frames: [] }))
  if (prepared.table !== table) {
    const { byTable } = prepared
    if (byTable.size > MAX_PEN_TABLES) byTable.clear()
    prepared.table = table
    prepared.frames = remember(byTable, tableKey, () => [])
  }
  prepared.frames[frame] ??= []
  return prepared.frames[frame]
}
