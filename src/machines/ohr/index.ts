/**
 * OHRRPGCE sprite sets: one pen a byte, row by row, with pen 0 transparent. A 4-bit pen goes through a
 * 16-color palette of master palette indices, and an 8-bit pen is such an index itself.
 * This follows the source of the engine, github.com/ohrrpgce/ohrrpgce.
 */
import { usesIndices } from '../../core/color/indices.ts'
import type { Pens } from '../../core/color/rules.ts'
import { SpriteError } from '../../runtime/error.ts'
import * as codecs from '../../runtime/ohr/codecs.ts'
import type { OhrSprite } from '../../runtime/ohr/sprite.ts'
import { colorOf, hexColor } from '../../runtime/pixel.ts'
import { pixelCount } from '../../core/sizes.ts'
import { colorCount } from '../budget.ts'
import type { Machine } from '../../core/contract.ts'
import { planForPalette, type ColorPlan, type OhrImport } from './plan.ts'
import { schema } from './schema.ts'

type PenColors = Pick<OhrSprite, 'palette' | 'inks'> & {
  /** What is stored for each pen, where that is not the pen itself. */
  stored?: number[]
}

export default {
  title: 'OHRRPGCE',
  schema,
  codecs,
  exports: () => import('./export/index.ts'),

  async convert(job) {
    // Even 4-bit pens are stored a byte each.
    job.foreseeData(8)
    const plan = await planForPalette(job)
    const { sheet, pens } = await job.pens(plan.rules)
    const { stored, ...colors } = colorsOf({ ...job, sheet }, plan, pens)
    const { data, images } = storePens(pens, stored)
    const used = stored ? [...new Set(pens.used.map((pen) => stored[pen]))].sort((a, b) => a - b) : pens.used
    const cost = { bytes: data.length }
    const fields = {
      machine: 'ohr',
      encoding: 'raw',
      bits: plan.bits,
      ...colors,
      pens: used,
      data,
      cost,
    } as const
    return { fields, images, sheet, pens }
  },

  hardwareColor({ bits, inks, palette }, pen) {
    if (pen === 0) return 'transparent'
    const index = bits === 8 ? pen : inks?.[pen]
    return index === undefined ? hexColor(palette[pen]) : `master ${index}`
  },

  budget: (sprites) => [{ label: 'Colors of the master palette', used: colorCount(sprites), limit: 255 }],

  encodings: () => ({ raw: {} }),
} satisfies Machine<typeof schema, OhrSprite>

function storePens(
  pens: Pens,
  stored: number[] | undefined,
): { data: Uint8Array; images: { offset: number }[] } {
  const data = new Uint8Array(pixelCount(pens.images))
  // TRANSPARENT is negative, so it is stored as 0.
  const clamped = new Uint8ClampedArray(data.buffer)
  let end = 0
  const images = pens.images.map((image) => {
    const offset = end
    clamped.set(image.pens, offset)
    end += image.pens.length
    return { offset }
  })
  if (stored) {
    // Pen 0 is the transparent one, whatever its color.
    const byteOfPen = Uint8Array.from(stored).fill(0, 0, 1)
    for (let at = 0; at < data.length; at++) data[at] = byteOfPen[data[at]]
  }
  return { data, images }
}

function colorsOf(job: OhrImport, { bits, master, rules }: ColorPlan, { palette, used }: Pens): PenColors {
  const { options, sheet } = job
  const gameInks = sheet.origin?.inks
  const isCopied = usesIndices(sheet, rules, options)
  if (isCopied && !options.match && !options.palette) warnOfPreviews(job, bits === 8 ? master : undefined)
  if (!master) {
    const keepsInks = bits === 4 && isCopied && !options.palette
    return keepsInks && gameInks ? { palette, inks: gameInks.slice(0, 16) } : { palette }
  }

  // A master palette may hold a color twice. The game's own choice comes first.
  const indexOf = (color: number, preferred: (number | undefined)[]): number =>
    preferred.find((index) => index && master[index] === color) ?? Math.max(master.indexOf(color, 1), 0)
  if (bits === 4)
    return { palette, inks: palette.map((color, pen) => (pen ? indexOf(color, [gameInks?.[pen]]) : 0)) }
  if (!isCopied)
    return {
      palette: master,
      stored: palette.map((color, pen) => indexOf(color, [...(gameInks?.slice(0, 16) ?? []), pen])),
    }
  const last = used.at(-1) ?? 0
  if (last < master.length) return { palette: master }
  throw new SpriteError(
    `the picture uses pen ${last}, but the master palette ends at ${master.length - 1}. Lengthen it, or add match=color.`,
  )
}

/** Only the indices count, so a file whose own palette says otherwise will not look as it did in its editor. */
function warnOfPreviews({ sheet, options, context }: OhrImport, master: number[] | undefined): void {
  if (!master && !options.series) return
  const shown = master ?? (sheet.palette ?? []).map(colorOf)
  for (const { indices, pixels } of sheet.images) {
    const differs = (pen: number, at: number): boolean =>
      pen > 0 && pixels[at] >>> 24 >= options.alpha && colorOf(pixels[at]) !== shown[pen]
    const pen = indices?.find(differs)
    if (pen === undefined) continue
    const problem = `${master ? 'the picture and the master palette' : 'its files'} give pen ${pen} different colors`
    if (options.strict) throw new SpriteError(`strict is on, and ${problem}. Add match=color.`)
    return context.warn(`${problem}. Add match=color to keep the colors, or match=index to keep the pens.`)
  }
}
