import { expect, test } from 'vitest'
import { histogram } from '../../../../src/core/color/histogram.ts'
import { survey } from '../../../../src/core/color/survey.ts'
import { pixelOf } from '../../../../src/runtime/pixel.ts'
import { seededRandom } from '../../../support/pictures.js'

test('colors with equal areas tie exactly, wherever their pixels lie', () => {
  const random = seededRandom(1)
  const [width, height] = [66, 47]
  const pixels = Uint32Array.from({ length: width * height }, (_, at) => pixelOf(0x202020 * (at % 6)))
  for (let at = 0; at < pixels.length; at++) {
    const other = random(pixels.length)
    ;[pixels[at], pixels[other]] = [pixels[other], pixels[at]]
  }
  const found = histogram([{ width, height, pixels }], 128)
  const picture = { images: [{ width, height, uses: 1 }], found, colors: found.colors }
  // Among several pictures, a pixel counts for a fraction.
  const { counts } = survey([picture, picture])
  expect(counts).toEqual(Array(6).fill(counts[0]))
})
