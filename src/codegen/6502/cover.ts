/**
 * With several pointers, one value of Y reaches several bytes. A store costs the same wherever it goes,
 * so all that is left to save is loads of Y, loads of A, and page crossings by reads of the screen.
 */
import type { Write } from './writes.ts'

/** Costs are in 256ths of a cycle. A read at index Y then costs Y: it crosses a page that often. */
export const CYCLE = 256
export const LOAD = 2 * CYCLE

/** Writes in ascending order of their offsets, which pointers are measured against. */
export interface Area {
  writes: Write[]
  offsets: number[]
  /** The write at `offsets[0] + n`, plus 1. */
  grid: Int32Array
  /** How many different opaque bytes there are. */
  values: number
}

export function createArea(all: Write[], offsetOf: (write: Write) => number): Area {
  const writes = all.toSorted((a, b) => offsetOf(a) - offsetOf(b))
  const offsets = writes.map(offsetOf)
  const grid = new Int32Array(offsets[offsets.length - 1] - offsets[0] + 1)
  offsets.forEach((offset, i) => (grid[offset - offsets[0]] = i + 1))
  return {
    writes,
    offsets,
    grid,
    values: new Set(writes.flatMap(({ mask, data }) => (mask ? [] : data))).size,
  }
}

/** The write at an offset, or -1. */
export function writeAt({ offsets, grid }: Area, offset: number): number {
  const at = offset - offsets[0]
  return at >= 0 && at < grid.length ? grid[at] - 1 : -1
}

const lastSeen = new Float64Array(256)
let visit = 0

/**
 * Gives each write its Y, in `indices`, greedily. Returns an estimate of what they will cost once
 * ordered: Infinity if one is out of reach.
 */
export function cover(area: Area, pointers: readonly number[], indices: Int16Array): number {
  const { writes, offsets } = area
  let cost = 0
  let loads = 0
  let groupsWithValues = 0
  indices.fill(-1)
  for (let seed = 0; seed < writes.length; seed++) {
    if (indices[seed] >= 0) continue
    let best = -1
    let most = -Infinity
    for (const pointer of pointers) {
      const index = offsets[seed] - pointer
      if (index < 0 || index > 255) continue
      let gain = -index
      visit++
      for (const other of pointers) {
        const i = writeAt(area, other + index)
        if (i < 0 || indices[i] >= 0) continue
        const { mask, data } = writes[i]
        gain += !mask && lastSeen[data] === visit ? 2 * LOAD : LOAD
        if (!mask) lastSeen[data] = visit
      }
      if (gain > most) [best, most] = [index, gain]
    }
    if (best < 0) return Infinity

    const loadsBefore = loads
    visit++
    for (const pointer of pointers) {
      const i = writeAt(area, pointer + best)
      if (i < 0 || indices[i] >= 0) continue
      const { mask, data } = writes[i]
      indices[i] = best
      if (mask) cost += best
      else if (lastSeen[data] !== visit) {
        lastSeen[data] = visit
        loads++
      }
    }
    cost += LOAD
    if (loads > loadsBefore) groupsWithValues++
  }
  // Each group can take over at most one value from the group before it.
  return (
    cost + LOAD * (loads - Math.min(loads - area.values, groupsWithValues - 1 < 0 ? 0 : groupsWithValues - 1))
  )
}
