import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { histogram } from '../../../../src/core/color/histogram.ts'
import { createMatcher } from '../../../../src/core/color/nearest.ts'
import { colorOf } from '../../../../src/runtime/pixel.ts'
import { convertProject, hex, spriteOf } from '../../../support/convert.js'
import { CLEAR, png, seededRandom } from '../../../support/pictures.js'

const row = (...colors) => png(colors.length, 1, (x) => colors[x])
const decoded = (sprite) =>
  [...sprite.codec.decode(sprite, 0).pixels].map((pixel) => (pixel ? colorOf(pixel) : CLEAR))
const shown = async (picture, query) => decoded(await spriteOf(picture, query))
const warningsOf = async (picture, query) =>
  (await convertProject({ 'a.png': picture }, `a.png?${query}`)).warnings

test('the matcher finds the nearest pen, the lowest on a tie', () => {
  const channel = fc.oneof(fc.constantFrom(0, 64, 128), fc.nat(255))
  const rgb = fc.tuple(channel, channel, channel)
  fc.assert(
    fc.property(fc.array(rgb, { minLength: 1, maxLength: 40 }), rgb, (palette, wanted) => {
      const distances = palette.map((color) =>
        color.reduce((sum, value, axis) => sum + (value - wanted[axis]) ** 2, 0),
      )
      const match = createMatcher(
        palette.map(([r, g, b]) => (r << 16) | (g << 8) | b),
        [...palette.keys()],
      )
      expect(match(...wanted)).toBe(distances.indexOf(Math.min(...distances)))
    }),
    { seed: 3, numRuns: 2000 },
  )
})

describe('without a palette', () => {
  test('pens run from dark to light, with black in pen 0, whatever order the picture has', async () => {
    for (const picture of [
      row(0xffffff, 0x0000ff, 0xff0000, 0xff0000),
      row(0xff0000, 0xffffff, 0x0000ff, 0x0000ff),
    ]) {
      expect((await spriteOf(picture, 'sprite=cpc')).palette).toEqual([0, 0x0000ff, 0xff0000, 0xffffff])
    }
  })

  test('the RGB under transparent pixels changes nothing', async () => {
    const [a, b] = await Promise.all(
      [0x123456, 0xff00ff].map((hidden) => spriteOf(row(0xff0000, [hidden, 127]), 'sprite=cpc')),
    )
    expect(a).toEqual(b)
  })

  test.each([
    'sprite=cpc',
    'sprite=cpc&mask=table',
    'sprite=cpc&transparentPen=0',
    'sprite=cpc&rle',
    'sprite=cpcplus',
  ])('black stays opaque beside transparency with %s', async (query) =>
    expect(await shown(row(0, CLEAR), query)).toEqual([0, CLEAR]),
  )

  test('black ink keeps its own pen when there is no mask', async () => {
    expect(hex((await spriteOf(row(0x080808, CLEAR), 'sprite=cpc&mode=2&mask=none')).data)).toBe('80')
  })

  test('any picture converts, to as many distinct colors as there are pens, and says so', async () => {
    const random = seededRandom(4)
    const picture = png(32, 32, () => random(1 << 24))
    for (const [query, pens] of [
      ['cpc', 16],
      ['cpc&mode=1', 4],
      ['cpc&mode=2', 2],
      ['cpcplus', 15],
      ['cpcplus&pack=4', 3],
    ]) {
      const { sprite, warnings } = await convertProject({ 'a.png': picture }, `a.png?sprite=${query}`)
      expect(new Set(decoded(sprite)).size).toBe(pens)
      expect(warnings).toEqual([expect.stringContaining(`reduced to ${pens}`)])
    }
  })

  test('the quantizer finds the centers of clusters', async () => {
    const centers = [0x222299, 0xdd2222, 0xdddd99]
    const picture = png(30, 1, (x) => centers[x % 3] + [-0x110000, 0x110000, -0x1100, 0x1100, 0][x % 5])
    expect((await spriteOf(picture, 'sprite=cpcplus&pack=4')).palette.slice(1)).toEqual(centers)
  })
})

describe('with a palette', () => {
  test('colors that are a little off pass quietly; far or merged ones warn once', async () => {
    expect(await warningsOf(row(0x6e7d6b, 0xf30506), 'sprite=cpc&palette=13,6')).toEqual([])
    expect(await warningsOf(row(0x00ff00, 0xd00000, 0xff0000, 0xff0000), 'sprite=cpc&palette=0,6')).toEqual([
      expect.stringMatching(/^a\.png: 00ff00 .*moved far; colors merged/),
    ])
  })

  test('only transparentPen makes holes', async () => {
    expect(await shown(row(0, 0xff0000), 'sprite=cpc&palette=0,1,6&mask=table')).toEqual([0x000080, 0xff0000])
    expect(await shown(row(0, 0xff0000), 'sprite=cpc&palette=0,1,6&transparentPen=2')).toEqual([0, CLEAR])
    expect(await shown(row(0, 0xff0000), 'sprite=cpcplus&palette=0,6&transparentPen=0')).toEqual([
      CLEAR,
      0xff0000,
    ])
  })

  test('a list with a needed color beyond the pens, or with no color, is an error', async () => {
    await expect(spriteOf(row(0x0000ff), 'sprite=cpc&mode=2&palette=0,1,2')).rejects.toThrow(
      '3 colors, but there are pens for 2',
    )
    await expect(spriteOf(row(0), 'sprite=cpc&palette=27')).rejects.toThrow('0 to 26')
  })
})

test('remap sends a color to a color or to a pen', async () => {
  const picture = row(0x0b001e, 0, 0xff0000, 0xff0000)
  const sprite = await spriteOf(picture, 'sprite=cpc&remap=0b001e:ffffff,000000:15')
  expect(decoded(sprite)).toEqual([0xffffff, 0, 0xff0000, 0xff0000])
  expect(sprite.data[0] & 0x55).toBe(0x55)
  expect(sprite.palette.every(Number.isInteger) && Object.keys(sprite.palette).length).toBe(16)
})

test("remap reaches every pen of the mode, past a listed palette's end too", async () => {
  const picture = png(4, 1, (x) => (x < 2 ? 0x00ff00 : 0x00fe00))
  const query = 'sprite=bbc&mode=2&palette=0,1,2,3,4,5,6,7&remap=00ff00'
  const sprite = await spriteOf(picture, `${query}:8`)
  // In Mode 2, bits 7 and 6 are worth 8 in the two pixels, and bits 3 and 2 are worth 2.
  expect([...sprite.data]).toEqual([0xc0, 0x0c])
  expect(sprite.inks).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 2])
  await expect(spriteOf(picture, `${query}:16`)).rejects.toThrow('Use 0 to 15')
})

test.each(['cpc', 'cpcplus', 'n64', 'ohr'])(
  'on %s, a pen past the palette shows what remap sends it',
  async (machine) => {
    const sprite = await spriteOf(
      row(0x00ff00, 0xff0000),
      `sprite=${machine}&palette=000000,ff0000&remap=00ff00:9`,
    )
    expect(sprite.palette[9]).toBe(0x00ff00)
    expect(decoded(sprite).slice(0, 2)).toEqual([0x00ff00, 0xff0000])
  },
)

test('a power-on color stays opaque when remap takes its pen for the holes', async () => {
  const picture = png(4, 1, (x) => (x < 2 ? 0x00ffff : 0))
  const sprite = await spriteOf(picture, 'sprite=bbc&remap=00ffff:0&transparentPen=0')
  expect([...sprite.codec.decode(sprite, 0).pixels]).toEqual([0, 0, 0xff000000, 0xff000000])
})

test('alpha sets the threshold', async () => {
  expect(await shown(row([0xff0000, 40], [0xff0000, 39]), 'sprite=cpc&alpha=40')).toEqual([0xff0000, CLEAR])
})

test('strict names the first pixel that would change', async () => {
  await expect(spriteOf(row(0xff0000, 0xfe0000), 'sprite=cpc&strict')).rejects.toThrow(
    'fe0000 at frame 0, pixel 1,0 would become ff0000',
  )
  expect(await shown(row(0xff0000, 0x800000), 'sprite=cpc&strict')).toEqual([0xff0000, 0x800000])
})

test.each(['ordered', 'diffusion'])('%s dither keeps the mean, exact colors and holes', async (dither) => {
  const picture = png(32, 34, (_, y) => (y < 32 ? 0x404040 : y === 32 ? CLEAR : 0xffffff))
  const pixels = await shown(picture, `sprite=cpc&mode=2&palette=0,26&dither=${dither}`)
  expect(pixels.slice(0, 1024).filter(Boolean).length / 1024).toBeCloseTo(0.25, 1)
  expect(pixels.slice(1024)).toEqual([...Array(32).fill(CLEAR), ...Array(32).fill(0xffffff)])
})

test('at any width, a mask warns if it was asked for, and not if it only covers padding', async () => {
  const warningsOf = async (query) =>
    (await convertProject({ 'a.png': png(3, 1, () => 0xff00ff) }, `a.png?sprite=cpc${query}`)).warnings
  expect(await warningsOf('&mask=separate')).toEqual([expect.stringMatching(/key=.*transparentPen=/)])
  expect(await warningsOf('')).toEqual([])
})

test('a mask on a picture with nothing transparent warns', async () => {
  expect(await warningsOf(row(0, 0), 'sprite=cpc&mask=interleaved')).toEqual([
    expect.stringMatching(/key.*transparentPen/),
  ])
})

test.each([5, 5000, 200_000])('the histogram counts and paints up to %i colors as a Map would', (range) => {
  const random = seededRandom(range)
  const pixel = () => ((random(range) * 83) | ([0, 99, 100, 255, 255, 255][random(6)] << 24)) >>> 0
  const images = [0, 3, range * 2].map((length) => ({ pixels: Uint32Array.from({ length }, pixel) }))
  const all = images.flatMap(({ pixels }) =>
    Array.from(pixels, (value) => (value >>> 24 < 100 ? -1 : colorOf(value))),
  )
  const counts = new Map()
  for (const color of all) if (color >= 0) counts.set(color, (counts.get(color) ?? 0) + 1)

  const found = histogram(images, 100)
  expect(found.colors.join()).toBe([...counts.keys()].join())
  expect(found.counts().join()).toBe([...counts.values()].join())
  expect(found.hasTransparency).toBe(all.includes(-1))
  const penOf = (color) => (color < 0 ? -1 : color % 256)
  expect(found.paint(found.colors.map(penOf)).join()).toBe(all.map(penOf).join())
  // Painting has used up the ids, so these are found anew.
  expect(Array.from(found.ids(), (id) => found.colors[id - 1] ?? -1).join()).toBe(all.join())
})
