/** A palette worked out from many pictures, so that all of them fit on one screen. */
import { SpriteError } from '../../runtime/error.ts'
import { blaming } from '../blame.ts'
import type { ComputedPalette } from '../config.ts'
import { projectName, withinSharedWork, withSubject, type Context } from '../context.ts'
import { commonSchema, listedColor, type CommonOptions, type ImportOptions } from '../options/common.ts'
import { configLayer, parseOptions } from '../options/parse.ts'
import { noProgress, partlyDone } from '../progress.ts'
import { choosePalette, type ChosenPalette, type PenConstraints } from './choose.ts'
import { findMembers, memberOptions } from '../sheet/members.ts'
import { histogram } from './histogram.ts'
import { isPerceptual, matchPerceptually, type Matching } from './match.ts'
import { createColorMatcher } from './nearest.ts'
import { numberedColor } from './palette-list.ts'
import { surveyedImages, type SurveyedPicture } from './survey.ts'
import { recolor, remapTargets } from './remap.ts'
import type { Palette, PenRules } from './rules.ts'
import { loadSheet } from '../sheet/index.ts'
import type { ReadContext } from '../image/formats.ts'

/** A computed palette as the config defines it. */
export interface ComputedSource extends ComputedPalette {
  name: string
}

interface Recipe {
  keep: number[]
  isPerceptual: boolean
}

/** What is transparent: in the members that do not say themselves, and among the pens. */
interface TransparencyOptions {
  key: number | undefined
  alpha: number
  pen: number | undefined
}

/**
 * A keyed sprite and its unkeyed background must agree on their pens. So an import takes the palette that
 * the machine's defaults give, unless its own transparency rules that out or is what lets all colors fit.
 */
export async function computedPalette(
  { name, from, keep = [] }: ComputedSource,
  options: ImportOptions,
  rules: PenRules,
  context: ReadContext,
): Promise<Palette> {
  const recipe: Recipe = {
    keep: keep.map((entry) => keptColor(entry, rules)),
    isPerceptual: isPerceptual(options, rules, false),
  }
  const paletteFor = (transparency: TransparencyOptions): Promise<ChosenPalette> => {
    const inputs = [
      // The name stands for the members, of which there may be thousands.
      name,
      recipe,
      options.sprite,
      rules.count,
      rules.gamut.name,
      rules.clearPenZero,
      rules.preferred,
    ]
    return context.share(
      `palette ${JSON.stringify([inputs, transparency, context.pixelAspect])}`,
      (files) => {
        const quiet = withinSharedWork(context, files)
        return withSubject(quiet, 'a computed palette', (own) =>
          compute([from].flat(), recipe, transparency, rules, own),
        )
      },
    )
  }

  const pen = options.transparentPen ?? rules.reservedPen
  const own = await paletteFor({ key: options.key, alpha: options.alpha, pen })
  const defaults = defaultTransparency(options.sprite, context)
  if (defaults.alpha !== options.alpha) return own

  const common = await paletteFor(defaults)
  const usesTransparentPen = pen !== undefined && common.open.includes(pen)
  const onlyOwnFits = common.quantized && !own.quantized
  if (usesTransparentPen || onlyOwnFits) return own
  if (options.key === defaults.key) return common
  if (defaults.key !== undefined) return own
  return withoutKeyColor(common, own, options.key ?? 0, rules)
}

function keptColor(entry: string | number, rules: PenRules): number {
  const listed = listedColor.parse(String(entry).trim(), '')
  if (!listed)
    throw new SpriteError(
      `keep lists "${entry}", which is not a color. Use six hex digits or the machine's numbers.`,
    )
  return 'color' in listed ? listed.color : numberedColor(listed.number, rules)
}

/** The common palette took the key for a color. Its pen is closed, unless the keyed pictures need that color too. */
function withoutKeyColor(common: Palette, own: Palette, key: number, { gamut }: PenRules): Palette {
  const { penOfColor } = common
  const keyColor = gamut.snap(key)
  const isNeeded = (pen: number): boolean =>
    penOfColor
      ? [...penOfColor].some(([color, taken]) => taken === pen && color !== key)
      : own.open.some((ownPen) => own.colors[ownPen] === keyColor)
  const isKeyPen = (pen: number): boolean => common.colors[pen] === keyColor && !isNeeded(pen)
  const open = common.open.filter((pen) => !isKeyPen(pen))
  if (open.length === 0) return own
  return { colors: common.colors.map((color, pen) => (isKeyPen(pen) ? 0 : color)), open, penOfColor }
}

function defaultTransparency(machine: string, { root, config }: Context): TransparencyOptions {
  const { key, alpha, transparentPen }: Record<string, unknown> = { ...config.defaults?.[machine] }
  const defaults = parseOptions(commonSchema, [configLayer({ key, alpha, transparentPen }, root, '')])
  return { key: defaults.key, alpha: defaults.alpha, pen: defaults.transparentPen }
}

async function compute(
  from: readonly string[],
  { keep, isPerceptual }: Recipe,
  transparency: TransparencyOptions,
  rules: PenRules,
  context: ReadContext,
): Promise<ChosenPalette> {
  const members = await readMembers(from, transparency, context)
  const totals = new Map<number, number>()
  for (const { found } of members) {
    found.colors.forEach((color, id) => totals.set(color, (totals.get(color) ?? 0) + found.counts()[id]))
  }
  // Even blank members must give a pen to match to.
  if (totals.size === 0 && keep.length === 0) totals.set(0, 1)

  const transparentPens = [transparency.pen, ...members.map(({ options }) => options.transparentPen)]
  const constraints: PenConstraints = {
    closed: transparentPens.filter((pen) => pen !== undefined).filter((pen) => pen < rules.count),
    sparePenZero: members.some(({ found }) => found.hasTransparency),
    keep,
  }
  const colors = [...totals.keys()]
  const chosen = choosePalette(colors, () => [...totals.values()], rules, constraints)
  if (!isPerceptual || (rules.fixed && colors.every(rules.fixed.hasHue))) return chosen

  const nearest: Matching = {
    palette: { ...chosen, origin: 'given' },
    penOf: createColorMatcher(chosen.colors, chosen.open),
  }
  const asked = [...keep, ...members.flatMap(({ options }) => remapTargets(options.remap))]
  const { palette, penOf } = await matchPerceptually(nearest, {
    pictures: members,
    rules,
    constraints,
    bound: new Map(asked.map((color) => [color, rules.gamut.snap(color)])),
    isOneHue: rules.fixed !== undefined,
    runBatch: context.runBatch,
  })
  const penOfColor = new Map(colors.map((color) => [color, penOf(color)]))
  const nearestPen = createColorMatcher(palette.colors, palette.open)
  for (const color of keep) penOfColor.set(color, nearestPen(rules.gamut.snap(color)))
  return { ...chosen, colors: palette.colors, open: palette.open, penOfColor }
}

interface MemberColors extends SurveyedPicture {
  options: CommonOptions
}

async function readMembers(
  from: readonly string[],
  transparency: TransparencyOptions,
  context: ReadContext,
): Promise<MemberColors[]> {
  const members: MemberColors[] = []
  const files = await findMembers(from, context)
  for (const member of files) {
    await context.progress.step(partlyDone('reading', members.length / files.length))
    await blaming(projectName(context.root, member.file), async () => {
      const options = memberOptions(member, transparency, context)
      const sheet = await loadSheet(member.file, options, { ...context, progress: noProgress })
      const found = histogram(recolor(sheet.images, options.remap), options.alpha)
      members.push({ options, found, colors: found.colors, images: surveyedImages(sheet) })
    })
  }
  return members
}
