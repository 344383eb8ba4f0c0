/**
 * One quantizer for every machine. It bins colors by what the machine would show for them, splits the
 * bins into boxes by squared error, then refines the boxes' means by k-means on the machine's own grid.
 */
import { channels, createMatcher } from './nearest.ts'
import type { Gamut } from './rules.ts'

/** The pixels that a machine shows as one color, with their true mean. */
export interface Bin {
  shown: number
  weight: number
  mean: [number, number, number]
}

interface Box {
  bins: Bin[]
  mean: number[]
  error: number
  widestAxis: number
}

const FREE_ROUNDS = 6
const SNAPPED_ROUNDS = 4

/** Sorted, so that nothing after this depends on the order in which the colors were met. */
export function binColors(colors: readonly number[], counts: readonly number[], gamut: Gamut): Bin[] {
  const bins = new Map<number, Bin>()
  for (let i = 0; i < colors.length; i++) {
    const shown = gamut.snap(colors[i])
    let bin = bins.get(shown)
    if (!bin) bins.set(shown, (bin = { shown, weight: 0, mean: [0, 0, 0] }))
    bin.weight += counts[i]
    bin.mean[0] += (colors[i] >> 16) * counts[i]
    bin.mean[1] += ((colors[i] >> 8) & 255) * counts[i]
    bin.mean[2] += (colors[i] & 255) * counts[i]
  }
  for (const { mean, weight } of bins.values()) for (let axis = 0; axis < 3; axis++) mean[axis] /= weight
  return [...bins.values()].sort((a, b) => a.shown - b.shown)
}

/** Picks `count` distinct colors of the gamut for more bins than that. */
export function quantize(bins: Bin[], count: number, gamut: Gamut): number[] {
  const boxes = [measure(bins)]
  while (boxes.length < count) {
    const worst = boxes.reduce((a, b) => (b.error > a.error ? b : a))
    const below = ({ mean }: Bin): boolean => mean[worst.widestAxis] <= worst.mean[worst.widestAxis]
    boxes.splice(
      boxes.indexOf(worst),
      1,
      measure(worst.bins.filter(below)),
      measure(worst.bins.filter((bin) => !below(bin))),
    )
  }

  let centers = boxes.map(({ mean }) => toColor(mean))
  for (let round = 0; round < FREE_ROUNDS; round++) centers = recenter(bins, centers)
  for (let round = 0; round < SNAPPED_ROUNDS; round++) {
    const snapped = (round === 0 ? centers : recenter(bins, centers)).map(gamut.snap)
    centers = refill(bins, [...new Set(snapped)], count)
  }
  return centers
}

function measure(bins: Bin[]): Box {
  const sums = [0, 0, 0]
  const squares = [0, 0, 0]
  let total = 0
  for (const { mean, weight } of bins) {
    total += weight
    for (let axis = 0; axis < 3; axis++) {
      sums[axis] += mean[axis] * weight
      squares[axis] += mean[axis] * mean[axis] * weight
    }
  }
  const spreads = squares.map((square, axis) => square - sums[axis] ** 2 / total)
  return {
    bins,
    mean: sums.map((sum) => sum / total),
    error: bins.length > 1 ? spreads[0] + spreads[1] + spreads[2] : -1,
    widestAxis: spreads.indexOf(Math.max(...spreads)),
  }
}

function toColor([red, green, blue]: number[]): number {
  return (Math.round(red) << 16) | (Math.round(green) << 8) | Math.round(blue)
}

function nearestCenters(bins: Bin[], centers: number[]): number[] {
  const match = createMatcher(centers, [...centers.keys()])
  return bins.map(({ mean }) => match(Math.round(mean[0]), Math.round(mean[1]), Math.round(mean[2])))
}

function recenter(bins: Bin[], centers: number[]): number[] {
  const members = centers.map((): Bin[] => [])
  nearestCenters(bins, centers).forEach((center, i) => members[center].push(bins[i]))
  return members.map((own, center) => (own.length > 0 ? toColor(measure(own).mean) : centers[center]))
}

/** Centers that snapped to one color leave pens over. They go to the bins that gain most by them. */
function refill(bins: Bin[], centers: number[], count: number): number[] {
  if (centers.length === count) return centers
  const error = ({ mean, weight }: Bin, color: number): number =>
    weight * channels(color).reduce((sum, value, axis) => sum + (value - mean[axis]) ** 2, 0)
  const taken = new Set(centers)
  const gains = nearestCenters(bins, centers)
    .map((center, i) => ({
      shown: bins[i].shown,
      gain: error(bins[i], centers[center]) - error(bins[i], bins[i].shown),
    }))
    .filter(({ shown }) => !taken.has(shown))
    .sort((a, b) => b.gain - a.gain)
  return centers.concat(gains.slice(0, count - centers.length).map(({ shown }) => shown))
}
