/** Settles the palette of one sheet, and the pen of each of its colors. */
import type { Pixels } from '../../runtime/pixel.ts'
import type { CommonOptions } from '../options/common.ts'
import type { Sheet } from '../sheet/sheet.ts'
import type { RunBatch } from '../tasks.ts'
import { choosePalette, openPens, type PenConstraints } from './choose.ts'
import { coarsen } from './coarse.ts'
import { hasAtMostColors, histogram, type Histogram } from './histogram.ts'
import { isPerceptual, matchPerceptually, nearestPens, type Matching, type SettledPalette } from './match.ts'
import { applyRemap, remapTargets, withRemappedPens, type Remapped } from './remap.ts'
import { TRANSPARENT, type Palette, type PenRules } from './rules.ts'
import { surveyedImages } from './survey.ts'

/** A sheet's colors, and what they ask for. Each list is in the histogram's order. */
export interface ColorJob extends Remapped {
  sheet: Sheet
  found: Histogram
  given: Palette | undefined
  rules: PenRules
  options: CommonOptions
  /** The color to match in place of one: in the machine's one hue, if it has only one. */
  tone: (color: number) => number
  isPerceptual: boolean
}

export interface SettledColors {
  palette: SettledPalette
  /** The pen of each color, even if that pen is transparent. */
  matched: number[]
}

const MANY_COLORS = 0xffff

export function createColorJob(
  sheet: Sheet,
  given: Palette | undefined,
  rules: PenRules,
  options: CommonOptions,
): ColorJob {
  const isListed = given !== undefined && !given.penOfColor
  const mayBeCoarse = given !== undefined || isPerceptual(options, rules, isListed)
  const found = histogram(mayBeCoarse ? imagesToCount(sheet, options) : sheet.images, options.alpha)
  const remapped = applyRemap(found.colors, options.remap, rules.count)
  const fixed = given ? undefined : rules.fixed
  const hasMachinesHue = fixed !== undefined && remapped.colors.every(fixed.hasHue)
  return {
    sheet,
    found,
    given,
    rules,
    options,
    ...remapped,
    tone: fixed && !hasMachinesHue ? fixed.tone : (color) => color,
    isPerceptual: isPerceptual(options, rules, isListed) && !hasMachinesHue,
  }
}

/** A dither reads each pixel's own color, so the histogram of a large photograph need not hold millions. */
function imagesToCount({ images }: Sheet, { dither, strict, alpha, remap = [] }: CommonOptions): Pixels[] {
  if (dither === 'none' || strict || hasAtMostColors(images, alpha, MANY_COLORS)) return images
  const remapped = remap.map(({ from }) => from)
  return coarsen(images, remapped)
}

export function isHole(pen: number, { options, rules }: ColorJob): boolean {
  return pen === options.transparentPen || (pen === 0 && Boolean(rules.clearPenZero))
}

export async function settleColors(job: ColorJob, runBatch: RunBatch): Promise<SettledColors> {
  const { colors, forcedPens, given, rules, options } = job
  // A dither starts from the nearest pens, and mixes what they lack.
  const isDithered = options.dither !== 'none'
  const known = isDithered ? undefined : (given?.penOfColor ?? rules.penOfColor)

  const palette = givenPalette(job) ?? (await ownPalette(job, runBatch))
  const nearestPen = nearestPens(palette, rules)
  const nearest: Matching = { palette, penOf: (color) => known?.get(color) ?? nearestPen(job.tone(color)) }
  const matched = colors.map((color, i) => forcedPens.get(i) ?? nearest.penOf(color))

  const isSettled =
    !job.isPerceptual || isDithered || options.strict || colors.every((color) => known?.has(color))
  const settled = isSettled
    ? { palette, matched }
    : await improveMatching(job, nearest, matched, known, runBatch)
  if (settled.palette.origin !== 'given') {
    for (const [i, pen] of forcedPens) settled.palette.colors[pen] = rules.gamut.snap(colors[i])
  }
  return settled
}

/** The user's palette, or else the colors that are wired into the machine. */
function givenPalette({ given, rules: { fixed }, options }: ColorJob): SettledPalette | undefined {
  if (given) return { ...withRemappedPens(given, options.remap), origin: 'given' }
  return fixed && { colors: [...fixed.colors], open: [...fixed.colors.keys()], origin: 'given' }
}

async function ownPalette(job: ColorJob, runBatch: RunBatch): Promise<SettledPalette> {
  const { rules, options } = job
  const unforced = (values: number[]): number[] => values.filter((_, i) => !job.forcedPens.has(i))
  const wanted = unforced(job.colors)
  const counts = (): number[] => unforced(job.found.counts())
  const constraints = constraintsOf(job)
  const { colors, open, quantized } = choosePalette(wanted, counts, rules, constraints)

  const isExact = (): boolean => !quantized && wanted.every((color) => rules.gamut.snap(color) === color)
  if (!job.isPerceptual || options.dither === 'none' || isExact()) {
    return { colors, open, origin: quantized ? 'quantized' : 'own' }
  }
  const { paletteForDither } = await import('./mixing/palette.ts')
  const penCount = openPens(rules, constraints).length
  const mixable = await paletteForDither(wanted, counts(), penCount, rules.gamut, runBatch)
  const placed = choosePalette(mixable, () => mixable.map(() => 1), rules, constraints)
  return { colors: placed.colors, open: placed.open, origin: 'quantized' }
}

/** A pen that `remap` names keeps the color sent to it, and the other colors share the rest. */
function constraintsOf({ found, forcedPens, rules, options: { transparentPen } }: ColorJob): PenConstraints {
  const taken = [...forcedPens.values()]
  const isTransparentPenTaken = transparentPen !== undefined && taken.includes(transparentPen)
  return {
    closed: [...taken, transparentPen ?? rules.reservedPen].filter((pen) => pen !== undefined),
    sparePenZero: rules.solid && found.hasTransparency,
    // In a picture with no other transparency, `transparentPen` can only mean a power-on color.
    holePen: found.hasTransparency || isTransparentPenTaken ? undefined : transparentPen,
  }
}

/** Matches perceptually. Holes stay where nearest matching put them, and so do the pens that `remap` names. */
async function improveMatching(
  job: ColorJob,
  nearest: Matching,
  matched: number[],
  known: ReadonlyMap<number, number> | undefined,
  runBatch: RunBatch,
): Promise<SettledColors> {
  const { sheet, found, forcedPens, rules, options } = job
  const { palette } = nearest
  const colors = job.colors.map((color, i) =>
    forcedPens.has(i) || isHole(matched[i], job) ? TRANSPARENT : color,
  )
  const hasHoles = matched.some((pen, i) => isHole(pen, job) && !forcedPens.has(i))
  const keepsPalette = palette.origin === 'given' || hasHoles

  const bound = new Map(
    remapTargets(options.remap).map((color) => [color, rules.gamut.snap(job.tone(color))]),
  )
  for (const color of colors) {
    if (known?.has(color)) bound.set(color, palette.colors[nearest.penOf(color)])
  }

  const opaque = { ...palette, open: palette.open.filter((pen) => !isHole(pen, job)) }
  const better = await matchPerceptually(
    { ...nearest, palette: opaque },
    {
      pictures: [{ images: surveyedImages(sheet), found, colors }],
      rules,
      constraints: keepsPalette ? undefined : { ...constraintsOf(job), holePen: undefined },
      bound,
      runBatch,
      isOneHue: rules.fixed !== undefined && (!job.given || known !== undefined),
    },
  )
  return {
    palette: better.palette,
    matched: colors.map((color, i) => (color === TRANSPARENT ? matched[i] : better.penOf(color))),
  }
}
