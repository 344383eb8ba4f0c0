/** The formats whose texels hold their own color. Their bit layouts are in runtime/n64/formats.ts. */
import { intensityOf } from '../../core/color/nearest.ts'
import { DITHERS, ditherRows, type RowPainter } from '../../core/color/dither.ts'
import { histogram } from '../../core/color/histogram.ts'
import { recolor } from '../../core/color/remap.ts'
import { refuseChanges, type ColorChange } from '../../core/color/report.ts'
import { TRANSPARENT } from '../../core/color/rules.ts'
import type { Progress } from '../../core/progress.ts'
import { widen } from '../../runtime/n64/formats.ts'
import { colorOf, type Pixels } from '../../runtime/pixel.ts'
import type { DirectFormat } from './format.ts'
import { levelTable, snapTo } from './levels.ts'
import type { N64Job, N64Options } from './schema.ts'
import { blankTexels, bleed, type TexelSheet } from './texels.ts'

/** From high to low: three channels or one intensity of `bits` each, then alpha. */
interface TexelLayout {
  channels: 1 | 3
  bits: number
  alphaBits: number
}

/** An intensity times this is its color. */
const GRAY = 0x010101

const LAYOUTS: Record<DirectFormat, TexelLayout> = {
  rgba16: { channels: 3, bits: 5, alphaBits: 1 },
  rgba32: { channels: 3, bits: 8, alphaBits: 8 },
  ia4: { channels: 1, bits: 3, alphaBits: 1 },
  ia8: { channels: 1, bits: 4, alphaBits: 4 },
  ia16: { channels: 1, bits: 8, alphaBits: 8 },
  i4: { channels: 1, bits: 4, alphaBits: 0 },
  i8: { channels: 1, bits: 8, alphaBits: 0 },
}

export async function directTexels(
  { sheet, options, context }: N64Job,
  format: DirectFormat,
): Promise<TexelSheet> {
  const layout = LAYOUTS[format]
  const leastAlpha = layout.alphaBits === 1 ? options.alpha : 1
  let images = recolor(sheet.images, options.remap)
  if (options.strict)
    refuseChanges(
      colorChanges(images, layout, leastAlpha, options),
      { ...sheet, images: [...images] },
      leastAlpha,
    )
  if (layout.channels === 1) {
    if (images.some((image) => hasColor(image, leastAlpha)))
      context.warn(`${format} keeps only the brightness of its colors. To keep them, use format=auto.`)
    images = images.map((image) => toGray(image, layout.alphaBits === 0 && options.bleed))
  }
  if (options.dither !== 'none' && layout.bits < 8)
    images = await ditherChannels(images, options.dither, layout, leastAlpha, options, context.progress)

  await context.progress.step('encoding')
  const texels = blankTexels(images)
  texels.forEach((target, i) => {
    packPixels(images[i].pixels, target.values, layout, leastAlpha, options)
    if (options.bleed && layout.alphaBits > 0) bleed(target, (1 << layout.alphaBits) - 1)
  })
  return { format, texels, palette: [], tlut: new Uint8Array() }
}

function colorChanges(
  images: readonly Pixels[],
  layout: TexelLayout,
  leastAlpha: number,
  { round }: N64Options,
): ColorChange[] {
  const snap = snapTo(layout.bits, round)
  return histogram(images, leastAlpha).colors.map((wanted) => {
    const got = snap(layout.channels === 1 ? intensityOf(wanted) * GRAY : wanted)
    return { source: wanted, wanted, got }
  })
}

function hasColor({ pixels }: Pixels, leastAlpha: number): boolean {
  const isGray = (pixel: number): boolean => (pixel & 0xffffff) === (pixel & 255) * GRAY
  return pixels.some((pixel) => pixel >>> 24 >= leastAlpha && !isGray(pixel))
}

/** Where intensity serves as alpha too, only a darker texel can be more transparent. */
function toGray(image: Pixels, fades: boolean): Pixels {
  const pixels = new Uint32Array(image.pixels)
  for (let at = 0; at < pixels.length; at++) {
    const alpha = pixels[at] >>> 24
    const intensity = intensityOf(colorOf(pixels[at]))
    pixels[at] = ((fades ? Math.round((intensity * alpha) / 255) : intensity) * GRAY) | (alpha << 24)
  }
  return { ...image, pixels }
}

/** Each channel is dithered as a gray picture whose pens are the levels. */
async function ditherChannels(
  images: readonly Pixels[],
  method: keyof typeof DITHERS,
  { channels, bits }: TexelLayout,
  leastAlpha: number,
  { round }: N64Options,
  progress: Progress,
): Promise<Pixels[]> {
  const open = Array.from({ length: 1 << bits }, (_, level) => level)
  const dither = DITHERS[method]({ colors: open.map((level) => widen(level, bits) * GRAY), open })
  const level = levelTable(bits, round)

  function painterOf({ width, height, pixels, channel }: Pixels & { channel: number }): RowPainter {
    const bytes = new Uint8Array(pixels.buffer)
    const pens = new Int16Array(pixels.length)
    const ditherRow = dither({ width, height, pens }, (at) => bytes[4 * at + channel] * GRAY)
    return (y) => {
      const end = (y + 1) * width
      for (let at = y * width; at < end; at++)
        pens[at] = bytes[4 * at + 3] < leastAlpha ? TRANSPARENT : level[bytes[4 * at + channel]]
      ditherRow(y)
      for (let at = y * width; at < end; at++)
        if (pens[at] !== TRANSPARENT) bytes[4 * at + channel] = widen(pens[at], bits)
    }
  }

  const copies = images.map(({ width, height, pixels }) => ({ width, height, pixels: pixels.slice() }))
  const planes = copies.flatMap((copy) =>
    Array.from({ length: channels }, (_, channel) => ({ ...copy, channel })),
  )
  await ditherRows(planes, painterOf, progress)
  return copies
}

function packPixels(
  pixels: Uint32Array,
  values: Int32Array,
  { channels, bits, alphaBits }: TexelLayout,
  leastAlpha: number,
  { round, bleed: dropsHidden }: N64Options,
): void {
  const level = levelTable(bits, round)
  // Without this table, alpha is one bit or none.
  const alphaLevel = alphaBits > 1 ? levelTable(alphaBits, round) : undefined
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at]
    const isVisible = pixel >>> 24 >= leastAlpha
    if (!isVisible && dropsHidden) continue
    let value = level[pixel & 255]
    if (channels === 3)
      value = (((value << bits) | level[(pixel >> 8) & 255]) << bits) | level[(pixel >> 16) & 255]
    const opaqueBit = isVisible ? alphaBits : 0
    values[at] = (value << alphaBits) | (alphaLevel ? alphaLevel[pixel >>> 24] : opaqueBit)
  }
}
