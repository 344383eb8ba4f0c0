import type { Cost } from '../runtime/sprite.ts'

/** From the best and worst time of each way to draw a sprite. With none, the time is unknown. */
export function costOf(
  bytes: number,
  ranges: readonly (readonly [number, number])[],
  unit: Cost['unit'],
): Cost {
  if (ranges.length === 0) return { bytes }
  const best = ranges.reduce((least, range) => Math.min(least, range[0]), Infinity)
  const worst = ranges.reduce((most, range) => Math.max(most, range[1]), 0)
  return { bytes, best, worst, unit }
}
