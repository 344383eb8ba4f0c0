/**
 * Choosing a palette for a dither. The usual one lies amid a picture's colors, but a dither reaches only
 * what lies between its pens. So each palette is judged by the mixtures that it gives, and improved pen by pen.
 */
import { LINEAR_LIGHT } from '../../image/light.ts'
import type { RunBatch, Task } from '../../tasks.ts'
import { COARSE_COLORS } from '../coarse.ts'
import { channels } from '../nearest.ts'
import { chromaOf, oklabOf, oklabOfLight, squaredDistance, type Oklab } from '../oklab.ts'
import { binColors, quantize } from '../quantize.ts'
import type { Gamut } from '../rules.ts'
import { splitIntoBoxes } from '../split.ts'
import { mixPoints, pointsOf } from './light-space.ts'

/** A part of the picture's colors, which stands for it in the search. */
interface Swatch {
  point: Float64Array
  oklab: Oklab
  pixels: number
}

const SWATCHES = 64
const MIXED_PENS = 16
/** How much the distance of a mixture's pens counts, beside that of their mean. */
const GRAIN = 0.03
const GRAY_CHROMA = 0.01
const MOST_ROUNDS = 4
/** With more pens than this, the usual palette already lies close around every color. */
const MOST_PENS = 16

/** None, half and full of each channel: the whole of a small gamut, and the far corners of a large one. */
const FAR_COLORS = [0, 0x80, 0xff].flatMap((red, _, levels) =>
  levels.flatMap((green) => levels.map((blue) => (red << 16) | (green << 8) | blue)),
)

/** Steps of one level and of two, in a gamut of four bits a channel. */
const NUDGES = [0x11, -0x11, 0x22, -0x22]
const NUDGED_CHANNELS = [0x010000, 0x000100, 0x000001, 0x010101]

/** For each pen, and each that it is mixed with. */
const MS_PER_PAIR_OF_PENS = 0.4

interface PaletteSearch {
  start: number[]
  swatches: Swatch[]
  count: number
  /** Its name stands for it in the cache's key. */
  gamut: Gamut
}

const improveTask: Task<PaletteSearch, number[]> = {
  name: 'dither-palette',
  activity: 'choosing pens',
  isLocal: true,
  run: improve,
  estimateMs: ({ count }) => count * count * MS_PER_PAIR_OF_PENS,
}

/** At most `count` distinct colors of the gamut. */
export async function paletteForDither(
  colors: readonly number[],
  counts: readonly number[],
  count: number,
  gamut: Gamut,
  runBatch: RunBatch,
): Promise<number[]> {
  const bins = binColors(colors, counts, gamut)
  const start = bins.shown.length > count ? quantize(bins, count, gamut) : bins.shown
  if (count > MOST_PENS) return start
  const search = { start, swatches: swatchesOf(colors, counts), count, gamut }
  const [improved] = await runBatch({ task: improveTask, inputs: [search] })
  return improved
}

function improve({ start, swatches, count, gamut }: PaletteSearch): number[] {
  let palette = start
  // Opposite tints do mix to gray, but a gray picture should have no colored specks.
  const isGrayPicture = swatches.every(({ oklab }) => isGray(oklab))
  let least = costOf(palette, swatches, Infinity)
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = least
    // The place after the last pen is tried too, while there is room.
    for (let pen = 0; pen <= palette.length && pen < count; pen++) {
      for (const color of replacements(palette.at(pen) ?? palette[0], gamut)) {
        if (palette.includes(color) || (isGrayPicture && !isGray(oklabOf(color)))) continue
        const changed = palette.toSpliced(pen, 1, color)
        const cost = costOf(changed, swatches, least)
        if (cost >= least) continue
        palette = changed
        least = cost
      }
    }
    if (least === before) break
  }
  return palette
}

function isGray(oklab: Oklab): boolean {
  return chromaOf(oklab) < GRAY_CHROMA
}

function replacements(color: number, gamut: Gamut): Set<number> {
  const nudged = NUDGES.flatMap((nudge) => NUDGED_CHANNELS.map((mask) => nudgeColor(color, mask, nudge)))
  return new Set([...FAR_COLORS, ...nudged].map(gamut.snap))
}

function nudgeColor(color: number, mask: number, nudge: number): number {
  const [red, green, blue] = channels(color).map((level, axis) =>
    Math.min(255, Math.max(0, level + nudge * channels(mask)[axis])),
  )
  return (red << 16) | (green << 8) | blue
}

/** The largest first, so that a bad palette is seen to be so early. */
function swatchesOf(colors: readonly number[], counts: readonly number[]): Swatch[] {
  const { shown, points } = binColors(colors, counts, COARSE_COLORS)
  const owners = shown.length > SWATCHES ? splitIntoBoxes(points, SWATCHES) : [...shown.keys()]
  const sums = Array.from({ length: Math.min(shown.length, SWATCHES) }, () => ({
    levels: [0, 0, 0],
    pixels: 0,
  }))
  for (const [bin, owner] of owners.entries()) {
    const pixels = points[4 * bin + 3]
    for (let axis = 0; axis < 3; axis++) sums[owner].levels[axis] += pixels * points[4 * bin + axis]
    sums[owner].pixels += pixels
  }
  const swatches = sums.map(({ levels, pixels }) => {
    const [red, green, blue] = levels.map((sum) => Math.round(sum / pixels))
    const color = (red << 16) | (green << 8) | blue
    return { point: pointsOf([color]), oklab: oklabOf(color), pixels }
  })
  return swatches.sort((a, b) => b.pixels - a.pixels)
}

/** How wrong and how grainy the swatches' mixtures look. It stops once that is `enough`. */
function costOf(palette: number[], swatches: Swatch[], enough: number): number {
  const points = pointsOf(palette)
  const oklabs = palette.map(oklabOf)
  const mixture = new Uint8Array(MIXED_PENS)
  let cost = 0
  for (const { point, oklab, pixels } of swatches) {
    mixPoints(points, point, mixture)
    let grain = 0
    for (const pen of mixture) grain += squaredDistance(oklabs[pen], oklab) / MIXED_PENS
    cost += pixels * (squaredDistance(meanOf(palette, mixture), oklab) + GRAIN * grain)
    if (cost >= enough) break
  }
  return cost
}

function meanOf(palette: number[], mixture: Uint8Array): Oklab {
  let red = 0
  let green = 0
  let blue = 0
  for (const pen of mixture) {
    red += LINEAR_LIGHT[palette[pen] >> 16]
    green += LINEAR_LIGHT[(palette[pen] >> 8) & 255]
    blue += LINEAR_LIGHT[palette[pen] & 255]
  }
  return oklabOfLight(red / mixture.length, green / mixture.length, blue / mixture.length)
}
