/** Paints a sheet with a dither. It goes pixel by pixel, since a photograph may have as many colors as pixels. */
import { colorOf } from '../../runtime/pixel.ts'
import type { Progress } from '../progress.ts'
import { DITHERS, ditherRows, type Dither, type RowPainter } from './dither.ts'
import { nearestPens, type SettledPalette } from './match.ts'
import { TRANSPARENT, type PenImage } from './rules.ts'
import { isHole, type ColorJob } from './settle.ts'

export interface PaintedImages {
  images: PenImage[]
  /** The pens that they use, perhaps with `TRANSPARENT`. */
  used: Set<number>
}

export async function paintDithered(
  job: ColorJob,
  palette: SettledPalette,
  method: keyof typeof DITHERS,
  progress: Progress,
): Promise<PaintedImages> {
  const { sheet, rules, options } = job
  const dither = await ditherFor(job, palette, method)
  const nearestPen = nearestPens(palette, rules)
  const remaps = new Map(options.remap?.map((remap) => [remap.from, remap]))

  /** A pixel that `remap` sends to a pen wants no color, so the dither leaves it alone. */
  function wantedBy(pixel: number): number | undefined {
    const remap = remaps.size > 0 ? remaps.get(colorOf(pixel)) : undefined
    if (!remap) return job.tone(colorOf(pixel))
    return 'color' in remap ? job.tone(remap.color) : undefined
  }

  function penOf(pixel: number): number {
    if (pixel >>> 24 < options.alpha) return TRANSPARENT
    const remap = remaps.size > 0 ? remaps.get(colorOf(pixel)) : undefined
    const pen = remap && 'pen' in remap ? remap.pen : nearestPen(job.tone(remap?.color ?? colorOf(pixel)))
    return isHole(pen, job) ? TRANSPARENT : pen
  }

  function painterOf(image: PenImage, index: number): RowPainter {
    const { width, pens } = image
    const { pixels } = sheet.images[index]
    const ditherRow = dither(image, (at) => wantedBy(pixels[at]))
    return (y) => {
      const start = y * width
      for (let at = start; at < start + width; at++) {
        pens[at] = at > start && pixels[at] === pixels[at - 1] ? pens[at - 1] : penOf(pixels[at])
      }
      ditherRow(y)
    }
  }

  const images = sheet.images.map(({ width, height }) => ({
    width,
    height,
    pens: new Int16Array(width * height),
  }))
  await ditherRows(images, painterOf, progress)
  return { images, used: usedPens(images) }
}

/** Light mixes as the machine shows it, which may not be as a palette lists it. */
async function ditherFor(
  { rules, options, isPerceptual }: ColorJob,
  palette: SettledPalette,
  method: keyof typeof DITHERS,
): Promise<Dither> {
  const open = palette.open.filter((pen) => pen !== options.transparentPen)
  if (!isPerceptual) return DITHERS[method]({ colors: palette.colors, open })
  const { LIGHT_DITHERS } = await import('./mixing/dithers.ts')
  return LIGHT_DITHERS[method]({ colors: palette.colors.map(rules.gamut.snap), open })
}

function usedPens(images: PenImage[]): Set<number> {
  const isUsed: boolean[] = []
  for (const { pens } of images) {
    for (let at = 0; at < pens.length; at++) isUsed[pens[at] - TRANSPARENT] = true
  }
  return new Set(isUsed.flatMap((_, place) => place + TRANSPARENT))
}
