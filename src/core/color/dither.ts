/** The two ways to dither. Both repaint an image that is already matched, and leave its transparent pixels alone. */
import { partlyDone, type Progress } from '../progress.ts'
import { pixelCount, type Size } from '../sizes.ts'
import { createMatcher } from './nearest.ts'
import { TRANSPARENT, type Palette, type PenImage } from './rules.ts'

/** The color wanted at a pixel of the image, or undefined where its pen must stay. */
export type Wanted = (at: number) => number | undefined

/** Paints one row. An image's rows are painted in order, from the top. */
export type RowPainter = (y: number) => void

export type Dither = (image: PenImage, wanted: Wanted) => RowPainter

export const DITHERS = { ordered: orderedDither, diffusion: diffusionDither }

/** Bayer's 4x4 matrix: the order in which the pixels of a square take the second pen. */
const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5]

/** How much a blend's graininess counts against it, so that a near pen beats specks of a far one. */
const GRAIN = 1 / 32

/** A few milliseconds of dithering. */
const PIXELS_PER_STEP = 1 << 15

/** Paints each row of each image, and says how far it is on the way. */
export async function ditherRows<Image extends Size>(
  images: readonly Image[],
  painterOf: (image: Image, index: number) => RowPainter,
  progress: Progress,
): Promise<void> {
  const total = pixelCount(images)
  let done = 0
  let nextStep = PIXELS_PER_STEP
  for (const [index, image] of images.entries()) {
    const paintRow = painterOf(image, index)
    for (let y = 0; y < image.height; y++) {
      paintRow(y)
      done += image.width
      if (done < nextStep) continue
      nextStep = done + PIXELS_PER_STEP
      await progress.step(partlyDone('dithering', done / total))
    }
  }
}

/** From 0 to 15. */
export function bayerRank(x: number, y: number): number {
  return BAYER[(y & 3) * 4 + (x & 3)]
}

/** Mixes each color's nearest pen with the one other that brings the blend closest to it. */
function orderedDither({ colors, open }: Palette): Dither {
  const squaredGaps = colors.map((color) =>
    squaredGapAround(
      color,
      open.map((pen) => colors[pen]),
    ),
  )

  /** The pen for a pixel that takes the other pen if the blend's share of that is over `threshold`. */
  function blend(color: number, nearest: number, threshold: number): number {
    const base = colors[nearest]
    // No share is larger than the miss over the gap to the closest other pen. That settles most pixels at once.
    if (squaredGap(color, base) < threshold * threshold * squaredGaps[nearest]) return nearest

    const redMiss = (color >> 16) - (base >> 16)
    const greenMiss = ((color >> 8) & 255) - ((base >> 8) & 255)
    const blueMiss = (color & 255) - (base & 255)
    let pen = nearest
    let bestGain = 0
    for (let i = 0; i < open.length; i++) {
      const other = colors[open[i]]
      const red = (other >> 16) - (base >> 16)
      const green = ((other >> 8) & 255) - ((base >> 8) & 255)
      const blue = (other & 255) - (base & 255)
      // How far the miss goes along the line from the nearest pen to the other.
      const along = red * redMiss + green * greenMiss + blue * blueMiss
      if (along <= 0) continue
      const share = along / (red * red + green * green + blue * blue)
      const gain = along * (share - GRAIN * (1 - share))
      if (gain <= bestGain) continue
      pen = share > threshold ? open[i] : nearest
      bestGain = gain
    }
    return pen
  }

  // For each rank, the color that last came there and the pen that it got. Flat areas ask again and again.
  const lastColors = new Int32Array(BAYER.length).fill(-1)
  const lastPens = new Int16Array(BAYER.length)
  return ({ width, pens }, wanted) => {
    return (y) => {
      for (let x = 0, at = y * width; x < width; x++, at++) {
        const color = pens[at] === TRANSPARENT ? undefined : wanted(at)
        if (color === undefined) continue
        const rank = bayerRank(x, y)
        if (lastColors[rank] !== color) lastPens[rank] = blend(color, pens[at], (rank + 0.5) / BAYER.length)
        lastColors[rank] = color
        pens[at] = lastPens[rank]
      }
    }
  }
}

function squaredGap(one: number, other: number): number {
  const red = (one >> 16) - (other >> 16)
  const green = ((one >> 8) & 255) - ((other >> 8) & 255)
  const blue = (one & 255) - (other & 255)
  return red * red + green * green + blue * blue
}

/** To the closest of the others that is not the same color. */
function squaredGapAround(color: number, others: number[]): number {
  return Math.min(...others.map((other) => squaredGap(color, other)).filter((gap) => gap > 0))
}

/**
 * Floyd and Steinberg's. Each pixel passes its error on to its neighbors, in sixteenths:
 *
 *        *  7
 *     3  5  1
 */
function diffusionDither({ colors, open }: Palette): Dither {
  const match = createMatcher(colors, open)
  const rgb = [0, 0, 0]
  return ({ width, pens }, wanted) => {
    // Each row has three channels for each pixel, and a spare pixel at each end.
    const errors = new Int32Array((width + 2) * 3)
    const errorsBelow = new Int32Array(errors.length)
    return (y) => {
      for (let x = 0; x < width; x++) {
        const at = y * width + x
        const color = pens[at] === TRANSPARENT ? undefined : wanted(at)
        if (color === undefined) continue
        const here = (x + 1) * 3
        for (let axis = 0; axis < 3; axis++) {
          const inherited = (errors[here + axis] + 8) >> 4
          rgb[axis] = Math.min(255, Math.max(0, channelOf(color, axis) + inherited))
        }
        pens[at] = match(rgb[0], rgb[1], rgb[2])
        for (let axis = 0; axis < 3; axis++) {
          const error = rgb[axis] - channelOf(colors[pens[at]], axis)
          errors[here + axis + 3] += 7 * error
          errorsBelow[here + axis - 3] += 3 * error
          errorsBelow[here + axis] += 5 * error
          errorsBelow[here + axis + 3] += error
        }
      }
      errors.set(errorsBelow)
      errorsBelow.fill(0)
    }
  }
}

/** Axis 0 is red, 1 green and 2 blue. */
function channelOf(color: number, axis: number): number {
  return (color >> (16 - 8 * axis)) & 255
}
