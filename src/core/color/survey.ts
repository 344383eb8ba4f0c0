/** What matters about pixel art when its colors change: how much there is of each, and which of them touch. */
import type { Sheet } from '../sheet/sheet.ts'
import type { Size } from '../sizes.ts'
import { COARSE_COLORS } from './coarse.ts'
import { byId, type ColorIds, type Histogram } from './histogram.ts'
import { createColorMatcher } from './nearest.ts'
import { binColors, quantize } from './quantize.ts'
import { TRANSPARENT } from './rules.ts'

export interface SurveyedPicture {
  /** The size of each image, and how many frames show it. */
  images: (Size & { uses: number })[]
  found: Histogram
  /** In the histogram's order, each color after `remap`, or `TRANSPARENT` for one that takes no part. */
  colors: readonly number[]
}

/** Two shades, by their places in a survey, and how many pairs of neighboring pixels have them. */
export interface Contact {
  one: number
  other: number
  count: number
}

export interface ColorSurvey {
  /** The pictures' colors, or one for each group of like colors where there are very many. Ascending. */
  shades: number[]
  isGrouped: boolean
  /** Its colors are so many that most contacts are grain, and not edges that someone drew. */
  isPhoto: boolean
  /** The place of a color's shade. */
  shadeOf: (color: number) => number
  /** Pixels by shade. Among several pictures, those of a small one count for more. */
  counts: number[]
  contacts: Contact[]
}

/** Pixel art has no more colors than this. */
export const MAX_SHADES = 256
const GROUPS = 128
const PHOTO_COLORS = 4096

/** How many pairs of neighboring pixels these have in all. */
export function contactLength(contacts: readonly Pick<Contact, 'count'>[]): number {
  return contacts.reduce((sum, { count }) => sum + count, 0)
}

export function surveyedImages({ images, frames }: Sheet): SurveyedPicture['images'] {
  const surveyed = images.map(({ width, height }) => ({ width, height, uses: 0 }))
  for (const { image } of frames) surveyed[image].uses++
  return surveyed
}

/** The result does not depend on the order of pixels, nor on whether frames share images. */
export function survey(pictures: readonly SurveyedPicture[]): ColorSurvey {
  const own = distinctColors(pictures)
  const isGrouped = own.length > MAX_SHADES
  const shades = (isGrouped ? groupsOf(pictures) : own).sort((a, b) => a - b)
  const shadeOf = createColorMatcher(shades, [...shades.keys()])
  const noShade = shades.length
  const side = noShade + 1
  const tally: Tally = { counts: new Float64Array(side), touches: new Float64Array(side * side) }
  for (const { images, found, colors } of pictures) {
    const places = colors.map((color) => (color === TRANSPARENT ? noShade : shadeOf(color)))
    const shadeOfId = byId(places, noShade)
    const ids = found.ids()
    // A backdrop must not outvote the hero by its size alone.
    const weight = pictures.length > 1 ? 1 / Math.sqrt(shownPixels(images)) : 1
    let start = 0
    for (const { width, height, uses } of images) {
      tallyImage(ids.subarray(start, start + width * height), width, shadeOfId, uses * weight, tally)
      start += width * height
    }
  }
  return {
    shades,
    isGrouped,
    isPhoto: own.length > PHOTO_COLORS,
    shadeOf,
    counts: Array.from(tally.counts.subarray(0, noShade)),
    contacts: contactsOf(tally),
  }
}

function shownPixels(images: SurveyedPicture['images']): number {
  return images.reduce((sum, { width, height, uses }) => sum + width * height * uses, 0)
}

/** It stops once they are as many as a photograph's. */
function distinctColors(pictures: readonly SurveyedPicture[]): number[] {
  const distinct = new Set<number>()
  for (const { colors } of pictures) {
    for (const color of colors) {
      if (color !== TRANSPARENT) distinct.add(color)
      if (distinct.size > PHOTO_COLORS) return [...distinct]
    }
  }
  return [...distinct]
}

function groupsOf(pictures: readonly SurveyedPicture[]): number[] {
  const colors: number[] = []
  const counts: number[] = []
  for (const picture of pictures) {
    for (const [i, count] of picture.found.counts().entries()) {
      if (picture.colors[i] === TRANSPARENT) continue
      colors.push(picture.colors[i])
      counts.push(count)
    }
  }
  const bins = binColors(colors, counts, COARSE_COLORS)
  return bins.shown.length > GROUPS ? quantize(bins, GROUPS, COARSE_COLORS) : bins.shown
}

/** Both have a place for each shade, and a last one for no shade at all. */
interface Tally {
  /** Summing `touches` for these would round differently for equal areas, and so break their ties. */
  counts: Float64Array
  /** A square table: for each shade, how often each is to its right or below it. */
  touches: Float64Array
}

function tallyImage(
  ids: ColorIds,
  width: number,
  shadeOfId: Int16Array,
  weight: number,
  { counts, touches }: Tally,
): void {
  const side = counts.length
  const noShade = side - 1
  for (let rowStart = 0; rowStart < ids.length; rowStart += width) {
    const isLastRow = rowStart + width === ids.length
    let right = noShade
    for (let at = rowStart + width - 1; at >= rowStart; at--) {
      const shade = shadeOfId[ids[at]]
      const below = isLastRow ? noShade : shadeOfId[ids[at + width]]
      counts[shade] += weight
      touches[shade * side + right] += weight
      touches[shade * side + below] += weight
      right = shade
    }
  }
}

function contactsOf({ counts: { length: side }, touches }: Tally): Contact[] {
  const noShade = side - 1
  const contacts: Contact[] = []
  for (let one = 0; one < noShade; one++) {
    for (let other = one + 1; other < noShade; other++) {
      const count = touches[one * side + other] + touches[other * side + one]
      if (count > 0) contacts.push({ one, other, count })
    }
  }
  return contacts
}
