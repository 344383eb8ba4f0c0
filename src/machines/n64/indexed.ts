/** ci4 and ci8. Any entry of a TLUT can be transparent, so no pen is set aside unless a picture needs one. */
import { createColorMatcher } from '../../core/color/nearest.ts'
import { isComputed } from '../../core/color/palette.ts'
import { binColors, quantize } from '../../core/color/quantize.ts'
import type { Gamut, PenRules, Pens } from '../../core/color/rules.ts'
import { SpriteError } from '../../runtime/error.ts'
import { wordOfPixel } from '../../runtime/n64/formats.ts'
import { colorOf, pixelOf } from '../../runtime/pixel.ts'
import type { IndexedChoice } from './format.ts'
import { GAMUTS } from './levels.ts'
import type { N64Job } from './schema.ts'
import { blankTexels, bleed, type Texels, type TexelSheet } from './texels.ts'
import { viewOf } from '../../core/bytes.ts'

const PEN_COUNTS = { ci4: 16, ci8: 256, ci: 256 }

/** Marks on a pen while edges are found: the texel is opaque, or is transparent and lies beside this pen. */
const OPAQUE = 0x100
const BESIDE = 0x200
const MARKS = 0x300

export function indexedRules(job: N64Job, format: IndexedChoice): PenRules {
  return {
    count: PEN_COUNTS[format],
    gamut: GAMUTS[job.options.round],
    reservedPen: choosesPens(job) && hasTransparency(job) ? 0 : undefined,
    noBackgroundPen: true,
  }
}

/** Where the pens are ours to choose, transparent pixels get pen 0. */
function choosesPens({ options: { palette, match, transparentPen, remap }, context }: N64Job): boolean {
  if (match === 'index' || transparentPen !== undefined) return false
  if (remap?.some((entry) => 'pen' in entry && entry.pen === 0)) return false
  return !palette || isComputed(palette, context)
}

function hasTransparency({ sheet, options: { alpha } }: N64Job): boolean {
  for (const { pixels } of sheet.images)
    for (let at = 0; at < pixels.length; at++) if (pixels[at] >>> 24 < alpha) return true
  return false
}

export function indexedTexels(job: N64Job, pens: Pens, choice: IndexedChoice): TexelSheet {
  const { options, sheet } = job
  const format = choice === 'ci' ? smallestFormat(job, pens) : choice
  const count = PEN_COUNTS[format]
  const clear = clearPens(job, pens, count)
  if (!clear) {
    throw new SpriteError(
      `it uses all ${count} pens, and its transparent pixels need one. Give one up with transparentPen=, or use format=${format === 'ci4' ? 'ci8' : 'rgba16'}.`,
    )
  }
  const palette = pens.palette.slice(0, count)
  while (palette.length <= Math.max(0, ...clear)) palette.push(0)

  const texels = blankTexels(pens.images)
  if (!pens.hasTransparency) {
    texels.forEach(({ values }, i) => values.set(pens.images[i].pens))
    return { format, texels, palette, tlut: tlutOf(palette, clear) }
  }

  texels.forEach(({ values }, i) => markOpaque(pens.images[i].pens, values))
  const penOfMark = new Uint8Array(MARKS).fill(clear[0])
  for (const pen of palette.keys()) penOfMark[OPAQUE | pen] = pen

  if (options.bleed) {
    // A palette that the user chose may be shared or swapped, so it must not grow.
    const room = pens.pinned || options.transparentPen !== undefined ? 0 : count - palette.length
    const tints = edgeTints(texels, palette, room + 1, GAMUTS[options.round])
    const tintPens = addTints(tints, palette, clear)
    const nearestTint = createColorMatcher(tints, [...tints.keys()])
    for (const pen of pens.used) penOfMark[BESIDE | pen] = tintPens[nearestTint(palette[pen])]
  }

  texels.forEach(({ values }, i) => {
    const { indices } = sheet.images[i]
    if (options.match === 'index' && indices) keepHiddenPens(values, indices, clear)
    translate(values, penOfMark)
  })
  return { format, texels, palette, tlut: tlutOf(palette, clear) }
}

function smallestFormat(job: N64Job, pens: Pens): 'ci4' | 'ci8' {
  const lastPen = Math.max(pens.used.at(-1) ?? 0, job.options.transparentPen ?? 0)
  return lastPen < PEN_COUNTS.ci4 && clearPens(job, pens, PEN_COUNTS.ci4) ? 'ci4' : 'ci8'
}

/** The transparent entries take the first tint, and each other tint adds one. Returns the pen of each tint. */
function addTints([first, ...others]: number[], palette: number[], clear: number[]): number[] {
  for (const pen of clear) palette[pen] = first
  const added = others.map((_, i) => palette.length + i)
  palette.push(...others)
  clear.push(...added)
  return [clear[0], ...added]
}

function tlutOf(palette: number[], clear: number[]): Uint8Array {
  const tlut = new Uint8Array(2 * palette.length)
  const view = viewOf(tlut)
  palette.forEach((color, pen) =>
    view.setUint16(2 * pen, wordOfPixel(pixelOf(color, clear.includes(pen) ? 0 : 255))),
  )
  return tlut
}

/** The transparent entries; or nothing if the picture needs one, and all `count` are taken. */
function clearPens(job: N64Job, pens: Pens, count: number): number[] | undefined {
  const { match, alpha, key, transparentPen } = job.options
  const own = match === 'index' ? (job.sheet.palette ?? []).slice(0, count) : []
  const isUnused = (pen: number): boolean => !pens.used.includes(pen)
  const clear = [...own.keys()].filter(
    (pen) => (own[pen] >>> 24 < alpha || colorOf(own[pen]) === key) && isUnused(pen),
  )
  if (transparentPen !== undefined) return [transparentPen, ...clear]
  if (clear.length > 0 || !pens.hasTransparency) return clear
  if (choosesPens(job)) return [0]
  const spare =
    pens.palette.length < count ? pens.palette.length : [...Array(count).keys()].findLast(isUnused)
  return spare === undefined ? undefined : [spare]
}

/** A transparent pen becomes 0. It is negative, so its sign makes a mask, which is faster than a branch. */
function markOpaque(pens: Int16Array, values: Int32Array): void {
  for (let at = 0; at < pens.length; at++) values[at] = (pens[at] | OPAQUE) & ~(pens[at] >> 15)
}

/** Marks the edges, and gives up to `count` colors for the transparent entries beside them. */
function edgeTints(texels: Texels[], palette: number[], count: number, gamut: Gamut): number[] {
  const tally = new Int32Array(MARKS)
  for (const image of texels) {
    const { values } = image
    bleed(image, OPAQUE, BESIDE)
    for (let at = 0; at < values.length; at++) tally[values[at]]++
  }
  const lengths = palette.map((_, pen) => tally[BESIDE | pen])
  const bins = binColors(
    palette.filter((_, pen) => lengths[pen] > 0),
    lengths.filter((length) => length > 0),
    gamut,
  )
  if (bins.shown.length === 0) return [0]
  return bins.shown.length > count ? quantize(bins, count, gamut) : bins.shown
}

/** With `match=index`, a transparent pixel keeps the file's own pen if that is a transparent entry. */
function keepHiddenPens(values: Int32Array, indices: Uint8Array, clear: number[]): void {
  const isClear = new Uint8Array(256)
  for (const pen of clear) isClear[pen] = 1
  for (let at = 0; at < values.length; at++) if (isClear[indices[at]]) values[at] = indices[at] | OPAQUE
}

function translate(values: Int32Array, table: Uint8Array): void {
  for (let at = 0; at < values.length; at++) values[at] = table[values[at]]
}
