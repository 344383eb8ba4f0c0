/** Which texel format a picture gets. */
import { everyPixel } from '../../core/color/recent-pixels.ts'
import { recolor } from '../../core/color/remap.ts'
import { basename } from '../../core/paths.ts'
import { SpriteError } from '../../runtime/error.ts'
import { canCopy, FORMATS, G_IM_FMT_CI, type TexelFormat } from '../../runtime/n64/formats.ts'
import { SP_FASTCOPY } from '../../runtime/n64/structs.ts'
import type { Pixels } from '../../runtime/pixel.ts'
import { levelTable, shownTable, type Rounding } from './levels.ts'
import { FORMAT_NAMES, type N64Job, type N64Options } from './schema.ts'

/** `ci` is ci4 if the pens turn out to fit it, and else ci8. */
export type FormatChoice = TexelFormat | 'ci'

export type IndexedChoice = 'ci' | 'ci4' | 'ci8'

export type DirectFormat = Exclude<FormatChoice, IndexedChoice>

/** What the visible pixels need. */
interface Survey {
  /** Of those that rgba16 would show. */
  colorCount: number
  /** rgba16 would round some color. */
  isRounded: boolean
  /** The intensities in use, unless there is color. */
  grays: number[] | undefined
  alphas: number[]
}

export function isIndexed(format: FormatChoice): format is IndexedChoice {
  return format === 'ci' || FORMATS[format].bmfmt === G_IM_FMT_CI
}

export function chooseFormat({ file, options, sheet }: N64Job): FormatChoice {
  const given = options.format === 'auto' ? formatInName(file) : options.format
  const penOption = firstPenOption(options)
  const isCopyMode = Boolean((options.attr ?? 0) & SP_FASTCOPY)
  if (!given)
    return penOption ? 'ci' : smallestFormat(recolor(sheet.images, options.remap), options, isCopyMode)
  if (penOption && !isIndexed(given))
    throw new SpriteError(
      `${penOption} needs pens, and ${given} has none. Remove it, or use format=ci4 or ci8.`,
    )
  if (isCopyMode && !canCopy(FORMATS[given]))
    throw new SpriteError(
      `copy mode cannot draw ${given}. Remove fastcopy, or use format=rgba16, ci4 or ci8.`,
    )
  return given
}

function formatInName(file: string): TexelFormat | undefined {
  const parts = basename(file).toLowerCase().split('.').slice(1, -1)
  return parts.map((part) => FORMAT_NAMES.find((name) => name === part)).findLast(Boolean)
}

function firstPenOption({ palette, match, transparentPen, remap }: N64Options): string | undefined {
  if (palette) return 'palette'
  if (match === 'index') return 'match=index'
  if (transparentPen !== undefined) return 'transparentPen'
  return remap?.some((entry) => 'pen' in entry) ? 'remap to a pen' : undefined
}

function smallestFormat(images: readonly Pixels[], options: N64Options, isCopyMode: boolean): FormatChoice {
  const { round, dither, strict } = options
  const { colorCount, isRounded, grays, alphas } = survey(images, isCopyMode ? options.alpha : 1, round)
  // Whether this many bits of intensity show each gray as well as rgba16's five would.
  const holdsGrays = (bits: number): boolean => {
    if (!grays || isCopyMode) return false
    const own = shownTable(bits, round)
    const rgba16 = shownTable(5, round)
    const slack = (gray: number): number => (dither !== 'none' || strict ? 0 : Math.abs(rgba16[gray] - gray))
    return grays.every(
      (gray) => Math.abs(own[gray] - gray) <= slack(gray) && rgba16[own[gray]] === rgba16[gray],
    )
  }

  const hasPartialAlpha = alphas.some((alpha) => alpha !== 0 && alpha !== 255)
  if (hasPartialAlpha && !isCopyMode) {
    const alphaFitsFourBits = alphas.every((alpha) => alpha % 0x11 === 0)
    if (holdsGrays(4) && alphaFitsFourBits) return 'ia8'
    return grays ? 'ia16' : 'rgba32'
  }
  // A dither mixes in colors that the picture does not have.
  const entries = isRounded && dither !== 'none' ? Infinity : colorCount + Number(alphas[0] < options.alpha)
  if (holdsGrays(3)) return 'ia4'
  if (entries <= 16) return 'ci4'
  if (holdsGrays(4)) return 'ia8'
  return entries <= 256 ? 'ci8' : 'rgba16'
}

function survey(images: readonly Pixels[], leastAlpha: number, round: Rounding): Survey {
  const level = levelTable(5, round)
  const shown = shownTable(5, round)
  // A bit for each rgba16 color: a word for each red and green, and in it a bit for each blue.
  const colors = new Int32Array(32 * 32)
  const grays = new Uint8Array(256)
  const alphas = new Uint8Array(256)
  let colorCount = 0
  let isRounded = false
  let hasColor = false
  everyPixel(images, (pixel) => {
    alphas[pixel >>> 24] = 1
    if (pixel >>> 24 < leastAlpha) return true
    const red = pixel & 255
    const green = (pixel >> 8) & 255
    const blue = (pixel >> 16) & 255
    const word = (level[red] << 5) | level[green]
    const bit = 1 << level[blue]
    if ((colors[word] & bit) === 0) colorCount++
    colors[word] |= bit
    isRounded ||= shown[red] !== red || shown[green] !== green || shown[blue] !== blue
    hasColor ||= red !== green || red !== blue
    grays[red] = 1
    return true
  })
  return {
    colorCount,
    isRounded,
    grays: hasColor ? undefined : marked(grays),
    alphas: marked(alphas),
  }
}

function marked(flags: Uint8Array): number[] {
  const values: number[] = []
  for (let value = 0; value < flags.length; value++) if (flags[value]) values.push(value)
  return values
}
