import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { oklabOf } from '../../../../src/core/color/oklab.ts'
import { basicInfo } from '../../../../src/core/reports/info.ts'
import { convertInProject, createProject } from '../../../support/project.js'
import { convertProject, hex, spriteOf } from '../../../support/convert.js'
import { colorsOf, likeness, oklab } from '../../../support/likeness.js'
import { CLEAR, png, scratchFolder, seededRandom } from '../../../support/pictures.js'

const TARGETS = ['cpc', 'cpc&mode=1', 'cpc&mode=2', 'cpcplus', 'cpcplus&pack=4', 'bbc&mode=2', 'bbc', 'vb']
const LEAVES = [0x58ab40, 0x3f8048, 0xb36950, 0x446195]

/** Upright stripes, two pixels wide. */
const stripes = (...colors) => png(2 * colors.length, 8, (x) => colors[x >> 1])
const stripesOf = (sprite, count) => colorsOf(sprite).filter((_, at) => at < 2 * count && at % 2 === 0)
const shown = async (colors, query) =>
  stripesOf(await spriteOf(stripes(...colors), `sprite=${query}`), colors.length)
const warningsOf = async (picture, query, config) =>
  (await convertProject({ 'a.png': picture }, `a.png?sprite=${query}`, { config })).warnings

/** Patches of random colors, and some holes. */
function patches(seed, count) {
  const random = seededRandom(seed)
  const colors = [CLEAR, ...Array.from({ length: count }, () => random(1 << 24))]
  const cells = Array.from({ length: 64 }, () => colors[random(colors.length)])
  return png(16, 16, (x, y) => cells[(y >> 1) * 8 + (x >> 1)])
}

async function infoOf(picture, query) {
  const { root, remove } = scratchFolder({ 'a.png': picture })
  const conversion = await convertInProject(
    createProject(root, {}),
    `a.png?sprite=${query}`,
    () => {},
  ).finally(remove)
  return { sprite: conversion.sprite, ...basicInfo(conversion) }
}

test('Oklab agrees with its definition', () => {
  fc.assert(
    fc.property(fc.nat(0xffffff), (color) => {
      for (const [axis, value] of Object.entries(oklabOf(color)))
        expect(value).toBeCloseTo(oklab(color)[axis], 5)
    }),
    { seed: 1, examples: [[0], [1], [0x010000], [0xffffff]] },
  )
})

describe('by default', () => {
  test('mid-tones keep their hues and edges, where nearest matching makes them gray', async () => {
    expect(await shown([0x58ab40, 0xb36950, 0x446195], 'cpc&match=color')).toEqual(Array(3).fill(0x808080))
    expect(likeness(4, LEAVES, await shown(LEAVES, 'cpc'))).toMatchObject({ lostEdges: 0, wrongHue: 0 })
  })

  test("art in an emulator's colors keeps the nearest ones", async () => {
    const colors = [0x000201, 0x6e7d6b, 0xf30506, 0x6c0201, 0x0c7bf4, 0xfff3f9]
    expect(await shown(colors, 'cpc')).toEqual([0, 0x808080, 0xff0000, 0x800000, 0x0080ff, 0xffffff])
  })

  test.each(['cpc&palette=0,13,9,15,2', 'n64&format=ci4', 'ohr'])('%s matches the nearest', async (query) => {
    const picture = patches(1, 30)
    const [usual, nearest] = await Promise.all(
      ['', '&match=color'].map((match) => spriteOf(picture, `sprite=${query}${match}`)),
    )
    expect(colorsOf(usual)).toEqual(colorsOf(nearest))
  })

  test('Virtual Boy art in reds keeps its shades, even where they merge', async () => {
    expect(await shown([0xff0000, 0xe00000, 0xaa0000], 'vb')).toEqual([0xff0000, 0xff0000, 0xaa0000])
  })

  test.each(TARGETS)('no picture of visibly different colors goes flat on %s', async (target) => {
    for (const colors of [
      [0x202030, 0x38384a],
      [0xf8f8f8, 0xe0e0e0],
      [0x141414, CLEAR, 0x303030],
    ]) {
      const result = await shown(colors, target)
      expect(result[0]).not.toBe(result.at(-1))
    }
  })

  test.each(TARGETS)('mirroring, cutting and dedupe change no color on %s', async (target) => {
    const pensOf = async (query) => {
      const { pens } = await infoOf(patches(2, 20), `${target}&${query}`)
      return Object.fromEntries(pens.map(({ source, pen, color }) => [source, [pen, color]]))
    }
    expect(await pensOf('flip=xy')).toEqual(await pensOf('label=plain'))
    expect(await pensOf('frame=4x2&dedupe')).toEqual(await pensOf('frame=4x2'))
  })

  test('a color that remap names is what it gets', async () => {
    expect((await shown([...LEAVES, 0x123456], 'cpc&mode=1&remap=123456:ff00ff')).at(-1)).toBe(0xff00ff)
  })

  test('holes stay where nearest matching puts them', async () => {
    const holes = (await shown([0, 0x202020, 0xe03020, 0xa02010], 'bbc&transparentPen=0')).map(
      (color) => color === null,
    )
    expect(holes).toEqual([true, true, false, false])
  })

  test('both eyes give a color one shade', async () => {
    const files = {
      'l.png': stripes(0x909090, 0xa0a0a0, 0xb0b0b0, 0xb0b0b0),
      'r.png': stripes(0x909090, 0x909090, 0x909090, 0x909090),
    }
    const { sprite } = await convertProject(files, 'l.png?sprite=vb&right=./r.png')
    const [leftRow, rightRow] = [0, 16].map((at) => sprite.data[sprite.data.length - 32 + at] & 3)
    expect(new Set(stripesOf(sprite, 3)).size).toBe(3)
    expect(rightRow).toBe(leftRow)
  })
})

test('a listed palette can be matched perceptually', async () => {
  expect(await shown([0x58ab40, 0x808080], 'cpc&palette=13,9&match=perceptual')).toEqual([0x008000, 0x808080])
})

test.each([...TARGETS, 'cpc&mask=table', 'bbc&mode=2&mask=table', 'cpc&mode=1&mask=none', 'vb&blend'])(
  'the options that info gives freeze the result on %s',
  async (target) => {
    for (const count of [3, 9, 40]) {
      const picture = patches(count, count)
      const { sprite, freeze } = await infoOf(picture, target)
      const frozen = await spriteOf(picture, `sprite=${target}&${freeze}&match=color`)
      expect([hex(frozen.data), frozen.palette]).toEqual([hex(sprite.data), sprite.palette])
    }
  },
)

test('with a dither, info has a row for each pen that a color got', async () => {
  const { sprite, pens } = await infoOf(
    png(8, 8, () => 0x808080),
    'cpc&mode=2&palette=0,26&dither=ordered',
  )
  const white = colorsOf(sprite).filter(Boolean).length
  expect(pens).toMatchObject([
    { source: '#808080', pen: 0, pixels: 64 - white },
    { source: '#808080', pen: 1, pixels: white },
  ])
})

describe('a computed palette', () => {
  const files = { 'a.png': stripes(...LEAVES), 'b.png': stripes(0xe0c090, LEAVES[2], 0x202028, LEAVES[0]) }
  const load = async (specifier, game = '*.png') =>
    (await convertProject(files, `${specifier}&palette=game`, { config: { palettes: { game } } })).sprite

  test.each(TARGETS)('gives a color one pen in every member, however it is cut, on %s', async (target) => {
    const [a, b, part] = await Promise.all(
      ['a.png?', 'b.png?', 'a.png?crop=4,0,2,8&'].map((start) => load(`${start}sprite=${target}`)),
    )
    expect(b.palette).toEqual(a.palette)
    const [inA, inB] = [stripesOf(a, 4), stripesOf(b, 4)]
    expect([inB[1], inB[3], stripesOf(part, 1)[0]]).toEqual([inA[2], inA[0], inA[2]])
  })

  test.each(['', '&match=color'])('keeps the colors that it is told to%s', async (match) => {
    const { palette } = await load(`a.png?sprite=cpc&mode=1${match}`, { from: '*.png', keep: ['5080ff', 8] })
    expect(palette).toEqual(expect.arrayContaining([0x8080ff, 0xff00ff]))
    expect(new Set(palette).size).toBe(4)
  })

  test('refuses to keep what is no color, or more than fit', async () => {
    await expect(load('a.png?sprite=cpc', { from: '*.png', keep: ['sky'] })).rejects.toThrow(
      'keep lists "sky"',
    )
    await expect(load('a.png?sprite=cpc&mode=2', { from: '*.png', keep: [1, 2, 3] })).rejects.toThrow(
      'keep has 3 colors, but there are pens for 2',
    )
  })
})

describe('warnings', () => {
  const listed = 'cpc&palette=0,6,26'

  test('pass over what the eye cannot see', async () => {
    const stray = png(32, 32, (x, y) => (x + y === 0 ? 0x00ff00 : 0xff0000))
    expect(await warningsOf(stray, listed)).toEqual([])
    expect(await warningsOf(stripes(0, 0x020101, 0xff0000, 0xfa0000), listed)).toEqual([])
    expect(await warningsOf(stripes(0xff0000, 0xffffff, 0xc80000), listed)).toEqual([])
    expect(await warningsOf(stripes(0x006000, 0xff0000), `${listed}&transparentPen=0`)).toEqual([])
    expect(await warningsOf(stripes(...LEAVES), 'cpc')).toEqual([])
  })

  test('do not ask for the palette that was given, and can be accepted', async () => {
    const picture = stripes(0xff0000, 0xc80000)
    const [warning] = await warningsOf(picture, listed)
    expect(warning).toMatch(/c80000 and ff0000 into ff0000.*accept=colors/)
    expect(warning).not.toContain('palette=')
    expect(await warningsOf(picture, `${listed}&accept=colors`)).toEqual([])
  })

  test.each(['cpc', 'n64&format=rgba16'])(
    "name a color of the import's own remap that the picture lacks, on %s",
    async (target) => {
      const picture = stripes(0xff0000)
      const remap = 'ff0000:ffffff,123456:000000'
      expect(await warningsOf(picture, `${target}&remap=${remap}`)).toEqual([
        expect.stringContaining('remap names 123456,'),
      ])
      expect(await warningsOf(picture, target, { defaults: { cpc: { remap }, n64: { remap } } })).toEqual([])
      expect(await warningsOf(picture, `${target}&preset=a`, { presets: { a: { remap } } })).toEqual([])
    },
  )
})

test('a picture of nothing but black shows on the Virtual Boy', async () => {
  expect(await shown([0, 0], 'vb')).toEqual([0, 0])
})
