/** Scenes that want more colors than there are pens. */
import fc from 'fast-check'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import * as bbc from '../../../src/runtime/bbc/index.ts'
import * as cpc from '../../../src/runtime/cpc/index.ts'
import * as plus from '../../../src/runtime/cpcplus/index.ts'
import { hex, spriteOf } from '../../support/convert.js'
import { png, renderedColors } from '../../support/pictures.js'

const [BLACK, RED, GREEN, BLUE, CYAN, WHITE, YELLOW] = [0, 0xff0000, 0xff00, 0xff, 0xffff, 0xffffff, 0xffff00]
const CPC_COLORS = Array.from({ length: 27 }, (_, number) => cpc.firmwareColor(number))
/** Black, and 15 colors that are not red. */
const FIELD = CPC_COLORS.filter((color) => color !== RED).slice(0, 16)

/** A row of these colors, in each of which 4 pixels make sure of whole bytes. */
const strip = (colors, query = 'cpc') =>
  spriteOf(
    png(4 * colors.length, 1, (x) => colors[x >> 2]),
    `sprite=${query}&match=color`,
  )

/** Clears, and draws each sprite on a line of its own. An undefined one leaves its line empty. */
function showFrame(screen, sprites) {
  screen.clear()
  sprites.forEach((sprite, y) => sprite && screen.draw(sprite, 0, y))
  return linesOf(screen, sprites)
}

function linesOf(screen, sprites) {
  const colors = renderedColors(screen)
  const step = (4 * screen.width) / screen.area.width
  const lineOf = ({ width }, y) =>
    Array.from({ length: width / 4 }, (_, n) => colors[y * screen.width + n * step])
  return sprites.map((sprite, y) => sprite && lineOf(sprite, y))
}

let warn
beforeEach(() => {
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
})
afterEach(() => warn.mockRestore())

test.each([
  ['cpc', cpc.createScreen, FIELD],
  ['cpc&mode=1', () => cpc.createScreen({ mode: 1 }), [BLACK, GREEN, BLUE, WHITE]],
  ['bbc', bbc.createScreen, [BLACK, GREEN, CYAN, WHITE]],
  ['cpcplus', plus.createScreen, Array.from({ length: 15 }, (_, n) => 0x001111 * (n + 1))],
])(
  'on %s, a red hero over a full field stays red, and costs the field one color',
  async (query, create, colors) => {
    const scene = [await strip(colors, query), await strip([RED], query)]
    const screen = create()
    const [field, hero] = showFrame(screen, scene)
    expect(hero).toEqual([RED])
    expect(field.filter((color, n) => color !== colors[n])).toHaveLength(1)
    expect(showFrame(screen, scene)).toEqual([field, hero])
    expect(warn.mock.calls).toEqual([[expect.stringContaining('"palettes"')]])
  },
)

test('sprites that come and go change nothing, once they have settled', async () => {
  const colors = (most) => fc.uniqueArray(fc.constantFrom(...CPC_COLORS), { minLength: 1, maxLength: most })
  const casts = fc.array(fc.array(fc.boolean(), { minLength: 4, maxLength: 4 }), {
    minLength: 2,
    maxLength: 4,
  })
  const enemies = fc.array(colors(6), { minLength: 4, maxLength: 4 })
  const property = fc.asyncProperty(enemies, casts, async (palettes, turns) => {
    const field = await strip(FIELD)
    const sprites = await Promise.all(palettes.map((palette) => strip(palette)))
    const scenes = turns.map((turn) => [field, ...sprites.map((sprite, n) => (turn[n] ? sprite : undefined))])
    const screen = cpc.createScreen()
    const playAll = () => scenes.map((scene) => showFrame(screen, scene))
    playAll()
    const settled = playAll()
    expect(playAll()).toEqual(settled)
    for (const [fieldLine] of settled) expect(fieldLine).toEqual(settled[0][0])
  })
  await fc.assert(property, { seed: 1, numRuns: 20 })
})

test('a new level has its own colors at once, and a scene that thins out gets them back', async () => {
  const [field, hero] = [await strip(FIELD), await strip([RED])]
  const screen = cpc.createScreen()
  const [merged] = showFrame(screen, [field, hero])
  expect(showFrame(screen, [await strip(FIELD.toReversed())])).toEqual([FIELD.toReversed()])
  expect(showFrame(screen, [field])).toEqual([merged])
  for (let frame = 0; frame < 600; frame++) {
    screen.clear()
    screen.draw(field, 0, 0)
  }
  expect(showFrame(screen, [field])).toEqual([FIELD])
})

test('what is remembered is bounded', async () => {
  const [field, hero] = [await strip([RED, GREEN, BLUE], 'cpc&mode=1'), await strip([WHITE], 'cpc&mode=1')]
  const screen = cpc.createScreen({ mode: 1 })
  for (let frame = 0; frame < 800; frame++) {
    screen.clear()
    screen.draw(field, 0, 0)
    screen.draw(Object.create(hero), 0, 1)
  }
  expect(screen.surface.bank.claims.size).toBeLessThan(135)
})

test.each([undefined, YELLOW])(
  'clear(%s) keeps its color behind a picture that wants every pen',
  async (color) => {
    const screen = cpc.createScreen({ mode: 1 })
    screen.clear(color)
    screen.draw(await strip([RED, GREEN, BLUE, WHITE], 'cpc&mode=1'), 0, 0)
    expect(renderedColors(screen).at(-1)).toBe(color ?? BLACK)
  },
)

test('a picture that hides the whole screen has every pen', async () => {
  const colors = [RED, GREEN, BLUE, WHITE]
  const picture = await spriteOf(
    png(320, 200, (x) => colors[x % 4]),
    'sprite=cpc&mode=1',
  )
  const screen = cpc.createScreen({ mode: 1, strict: true })
  screen.clear()
  screen.draw(picture, 0, 0)
  expect(renderedColors(screen).slice(0, 4)).toEqual(colors)
})

test('sprites with different listed palettes look right together', async () => {
  const scene = [await strip([RED], 'cpc&palette=0,6'), await strip([GREEN], 'cpc&palette=0,18')]
  expect(showFrame(cpc.createScreen(), scene)).toEqual([[RED], [GREEN]])
  expect(warn).not.toHaveBeenCalled()
})

test('compiled code keeps its pen numbers: data moves aside, and other code shares them', async () => {
  const scene = [
    await strip([RED], 'cpc&palette=0,6'),
    await strip([GREEN], 'cpc&palette=0,18&compiled'),
    await strip([BLUE], 'cpc&palette=0,2&compiled'),
  ]
  const screen = cpc.createScreen()
  expect(showFrame(screen, scene)).toEqual([[RED], [GREEN], [GREEN]])
  expect(screen.memory[cpc.screenOffset(0, 2)]).toBe(0xc0)
  expect(warn).toHaveBeenCalledOnce()
})

test.each(['', '&compiled&erase'])('a saved background follows a merge, with sprite=cpc%s', async (query) => {
  const [field, hero] = [await strip(FIELD), await strip(Array(16).fill(RED), `cpc${query}`)]
  const [expected] = showFrame(cpc.createScreen(), [field, hero])
  const screen = cpc.createScreen()
  showFrame(screen, [field])
  const restore = cpc.saveBackground(screen, hero, 0, 0)
  screen.draw(hero, 0, 0)
  restore()
  expect(linesOf(screen, [field])).toEqual([expected])
})

test('a merge repaints both halves of a dual screen', async () => {
  const field = await strip([BLACK, GREEN, CYAN, WHITE], 'bbc')
  const screen = bbc.createDualScreen()
  screen.draw(field, 0, 0)
  bbc.show(screen)
  screen.draw(field, 0, 0)
  screen.draw(await strip([RED], 'bbc'), 0, 1)
  expect(linesOf(screen, [field])[0]).not.toContain(RED)
  const half = screen.memory.length / 2
  const topLine = (start) => [0, 8, 16, 24].map((at) => screen.memory[start + at])
  expect(topLine(0)).toEqual(topLine(half))
})

test('what is off the screen takes no pens and no slots', async () => {
  const screen = plus.createScreen({ strict: true })
  const before = hex(screen.asic)
  for (const color of CPC_COLORS) {
    for (const query of ['cpcplus', 'cpc&mode=1', 'cpc&mode=1&compiled']) {
      const sprite = await strip([color], query)
      screen.draw(sprite, 1000, 0)
      screen.draw(sprite, -4, 0)
      screen.draw(sprite, 0, 200)
    }
  }
  expect(hex(screen.asic)).toBe(before)
})
