/**
 * The color stage: every pixel of a sheet becomes a pen, or transparent. It lists the sheet's colors,
 * settles the palette, finds each color's pen, reports what changed, and paints the pixels.
 */
import { SpriteError } from '../../runtime/error.ts'
import type { Context } from '../context.ts'
import type { CommonOptions } from '../options/common.ts'
import type { Sheet } from '../sheet/sheet.ts'
import { paintDithered, type PaintedImages } from './dithered.ts'
import { freezingQuery } from './freeze.ts'
import { TRANSPARENT_ID, type Histogram } from './histogram.ts'
import { copyIndices, usesIndices } from './indices.ts'
import { refuseChanges, type ColorChange } from './report.ts'
import {
  TRANSPARENT,
  type ColorMatch,
  type Palette,
  type PenImage,
  type PenRules,
  type Pens,
} from './rules.ts'
import { createColorJob, isHole, settleColors, type ColorJob, type SettledColors } from './settle.ts'
import { describeChanges } from './warnings.ts'

export async function assignPens(
  sheet: Sheet,
  given: Palette | undefined,
  rules: PenRules,
  options: CommonOptions,
  { warn, runBatch, progress }: Context,
): Promise<Pens> {
  const { transparentPen } = options
  if (transparentPen !== undefined && transparentPen >= rules.count) {
    throw new SpriteError(`transparentPen=${transparentPen} is not a pen here. Use 0 to ${rules.count - 1}.`)
  }
  if (usesIndices(sheet, rules, options)) return copyIndices(sheet, given, rules, options)

  await progress.step('counting colors')
  const job = createColorJob(sheet, given, rules, options)
  const { found } = job
  await progress.step('choosing pens')
  const settled = await settleColors(job, runBatch)
  const { palette, matched } = settled

  if (options.strict) refuseChanges(listChanges(job, settled), sheet, options.alpha)
  const warning = options.accept?.includes('colors') ? undefined : describeChanges(job, settled)
  if (warning) warn(warning)

  await progress.step('painting')
  const { dither } = options
  const { images, used } =
    dither === 'none' ? paint(job, matched) : await paintDithered(job, palette, dither, progress)
  const hasTransparency = used.delete(TRANSPARENT) || found.hasTransparency

  return {
    images,
    palette: palette.colors.map(rules.gamut.snap),
    numbers: palette.numbers,
    used: [...used].sort((a, b) => a - b),
    sources: found.colors,
    hasTransparency,
    transparentPen: transparentPen ?? rules.reservedPen,
    pinned: given !== undefined || job.forcedPens.size > 0,
    matches: () => countMatches(found, images),
    ...(job.isPerceptual &&
      dither === 'none' && {
        penOfColor: () => new Map(job.colors.map((color, i) => [color, matched[i]])),
        freeze: () => freezingQuery(job, settled),
      }),
  }
}

/** A color that `remap` sends to a pen has what it asked for, whatever that pen shows. */
function listChanges(job: ColorJob, { palette, matched }: SettledColors): ColorChange[] {
  return job.found.colors
    .map((source, i) => ({
      source,
      wanted: job.colors[i],
      toned: job.tone(job.colors[i]),
      got: palette.colors[matched[i]],
    }))
    .filter((_, i) => !job.forcedPens.has(i))
}

/** From the pixels themselves, since a dither gives one color several pens. */
function countMatches(found: Histogram, images: PenImage[]): ColorMatch[] {
  const ids = found.ids()
  const byColor = found.colors.map((): ColorMatch[] => [])
  let start = 0
  for (const { pens } of images) {
    for (let at = 0; at < pens.length; at++) {
      if (ids[start + at] === TRANSPARENT_ID) continue
      const place = ids[start + at] - 1
      const match = byColor[place].find(({ pen }) => pen === pens[at])
      if (match) match.pixels++
      else byColor[place].push({ source: found.colors[place], pen: pens[at], pixels: 1 })
    }
    start += pens.length
  }
  return byColor.flat()
}

/** One array serves all the images, since a sheet may have thousands. */
function paint(job: ColorJob, matched: number[]): PaintedImages {
  const { sheet, found } = job
  const pens = matched.map((pen) => (isHole(pen, job) ? TRANSPARENT : pen))
  const all = found.paint(pens)
  let end = 0
  const images = sheet.images.map(({ width, height }) => {
    const start = end
    end += width * height
    return { width, height, pens: all.subarray(start, end) }
  })
  return { images, used: new Set(pens) }
}
