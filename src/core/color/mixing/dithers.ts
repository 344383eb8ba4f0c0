/** The two dithers of `match=perceptual`, which mix pens in linear light. A pixel that has a pen's own color keeps it. */
import { bayerRank, type Dither } from '../dither.ts'
import { TRANSPARENT, type Palette } from '../rules.ts'
import {
  AXES,
  cellColor,
  cellNumber,
  COLOR_CELLS,
  mixPoints,
  nearestPoint,
  placeColor,
  pointsOf,
} from './light-space.ts'
import { createReach } from './reach.ts'

export const LIGHT_DITHERS = { ordered: orderedDither, diffusion: diffusionDither }

const PATTERN_PIXELS = 16

/** Thomas Knoll's pattern dither: a color is sixteen pens, laid out from dark to light in Bayer's order. */
function orderedDither({ colors, open }: Palette): Dither {
  const pens = open.toSorted((a, b) => lightnessOf(colors[a]) - lightnessOf(colors[b]))
  const points = pointsOf(pens.map((pen) => colors[pen]))
  const target = new Float64Array(AXES)
  const patterns = new Uint8Array(COLOR_CELLS * PATTERN_PIXELS)
  const isMixed = new Uint8Array(COLOR_CELLS)

  /** Colors that are nearly the same share a pattern. */
  function patternStart(color: number): number {
    const number = cellNumber(color)
    const start = number * PATTERN_PIXELS
    if (isMixed[number]) return start
    const pattern = patterns.subarray(start, start + PATTERN_PIXELS)
    placeColor(cellColor(color), target)
    mixPoints(points, target, pattern)
    pattern.sort()
    isMixed[number] = 1
    return start
  }

  return (image, wanted) => {
    return (y) => {
      for (let x = 0, at = y * image.width; x < image.width; x++, at++) {
        const color = image.pens[at] === TRANSPARENT ? undefined : wanted(at)
        if (color === undefined || color === colors[image.pens[at]]) continue
        image.pens[at] = pens[patterns[patternStart(color) + bayerRank(x, y)]]
      }
    }
  }
}

function lightnessOf(color: number): number {
  return pointsOf([color])[0]
}

/**
 * Frankie Sierra's lightest filter, with every other row run backward so that the grain has no slant.
 * Only what the pens can reach is asked of them, or the error of the rest would pile up and spill.
 */
function diffusionDither({ colors, open }: Palette): Dither {
  const points = pointsOf(open.map((pen) => colors[pen]))
  const target = new Float64Array(AXES)
  const placeReachable = createReach(points)
  return ({ width, pens }, wanted) => {
    // Each row has a spare pixel at each end.
    const errors = new Float64Array((width + 2) * AXES)
    const errorsBelow = new Float64Array(errors.length)
    return (y) => {
      const isBackward = y % 2 === 1
      const ahead = isBackward ? -AXES : AXES
      for (let step = 0; step < width; step++) {
        const x = isBackward ? width - 1 - step : step
        const at = y * width + x
        const color = pens[at] === TRANSPARENT ? undefined : wanted(at)
        if (color === undefined || color === colors[pens[at]]) continue
        const here = (x + 1) * AXES
        placeReachable(color, target)
        for (let axis = 0; axis < AXES; axis++) target[axis] += errors[here + axis]
        const nearest = nearestPoint(points, target[0], target[1], target[2])
        pens[at] = open[nearest]
        for (let axis = 0; axis < AXES; axis++) {
          const quarter = (target[axis] - points[AXES * nearest + axis]) / 4
          errors[here + axis + ahead] += 2 * quarter
          errorsBelow[here + axis - ahead] += quarter
          errorsBelow[here + axis] += quarter
        }
      }
      errors.set(errorsBelow)
      errorsBelow.fill(0)
    }
  }
}
