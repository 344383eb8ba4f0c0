import { expect, test } from 'vitest'
import { commonSchema } from '../../../../src/core/options/common.ts'
import { parseOptions } from '../../../../src/core/options/parse.ts'
import { noProgress } from '../../../../src/core/progress.ts'
import { cutSheet } from '../../../../src/core/sheet/index.ts'
import { convertProject, spriteOf } from '../../../support/convert.js'
import { png } from '../../../support/pictures.js'
import { art, lettersOf, refusal } from '../../../support/sheets.js'

const namesOf = ({ frames }) => frames.map(({ name }) => name).join(' ')
const groupsOf = ({ animations }) =>
  Object.fromEntries(Object.entries(animations).map(([name, { frames }]) => [name, frames]))

function loadSet(frames, layout, layouts) {
  const files = Object.fromEntries(
    Object.entries(frames).map(([name, rows]) => [`set_0_${name}.png`, art(rows)]),
  )
  return convertProject(files, `${Object.keys(files)[0]}?sprite=cpc&series&layout=${layout}`, {
    config: { layouts },
  })
}

const FIGHTER = 'walk-stand walk-step attack-a attack-b cast hurt weak dead'

test.each([
  ...['hero', 'enemy', 'enemy0', 'enemy1', 'enemy2'].map((type) => [type, FIGHTER, { x: 1, y: 3 }]),
  ['walkabout', 'north-0 north-1 east-0 east-1 south-0 south-1 west-0 west-1', { x: 1, y: 3 }],
  ['weapon', 'a b', { x: 0, y: 0 }],
  ['attack', '0 1 2', { x: 0, y: 0 }],
  ['boxborder', '0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15', { x: 0, y: 0 }],
  ['portrait', '0', { x: 0, y: 0 }],
])('%s names a cut sheet by position', async (type, names, anchor) => {
  const count = names.split(' ').length
  const sprite = await spriteOf(
    png(2 * count, 3, () => 0),
    'sprite=cpc&frame=2x3&layout='.concat(type),
  )
  expect(namesOf(sprite)).toBe(names)
  expect(sprite.frames.map(({ offset }) => offset)).toEqual(
    Array.from({ length: count }, (_, frame) => frame * 3),
  )
  expect(sprite.frames[0].anchor).toEqual(anchor)
})

test('a missing frame shares the bytes of its fallback, but a blank one is present', async () => {
  const { sprite, warnings } = await loadSet({ hurt: 'gg gg', 'walk-stand': 'rr', dead: '..' }, 'enemy')
  expect(namesOf(sprite)).toBe(FIGHTER)
  expect(lettersOf(sprite)).toEqual(['rr', 'rr', 'rr', 'rr', 'rr', 'gg gg', 'rr', '..'])
  expect(sprite.frames.map(({ offset }) => offset)).toEqual([0, 0, 0, 0, 0, 2, 0, 6])
  expect(sprite.frames[5].anchor).toEqual({ x: 1, y: 2 })
  expect(groupsOf(sprite)).toEqual({ walk: [0, 1], attack: [2, 3] })
  expect(warnings).toEqual([])
})

test('a missing required frame is blank, with a warning', async () => {
  const { sprite, warnings } = await loadSet({ B: 'rr gg' }, 'weapon')
  expect(lettersOf(sprite)).toEqual(['.. ..', 'rr gg'])
  expect(warnings).toEqual([expect.stringContaining('it lacks a, which the layout weapon requires')])
})

test('extra frames lengthen their groups, in natural order, and older names are understood', async () => {
  const names =
    'up-A up-B north-10 north-2 right-a east-1 down-A down-B down-C west-0 west-1 wave-1 wave-0 sit'
  const { sprite } = await loadSet(
    Object.fromEntries(names.split(' ').map((name) => [name, 'rr'])),
    'walkabout',
  )
  expect(namesOf(sprite)).toBe(
    'north-0 north-1 north-2 north-10 east-0 east-1 south-0 south-1 south-2 west-0 west-1 sit wave-0 wave-1',
  )
  expect(groupsOf(sprite)).toEqual({
    north: [0, 1, 2, 3],
    east: [4, 5],
    south: [6, 7, 8],
    west: [9, 10],
    wave: [12, 13],
  })
})

test('two files for one frame are refused', async () => {
  await expect(loadSet({ 'down-A': 'r', 'south-0': 'g' }, 'walkabout')).rejects.toThrow('are both south-0')
})

test("the config's layouts nest, chain their fallbacks and leave out optional frames", async () => {
  const bat = {
    anchor: { x: 1, y: 1 },
    frames: [
      { frame: 'dead', miss: 'Fly-Left-1' },
      { group: 'Fly', frames: [{ group: 'left', frames: [0, { frame: '1', miss: 'fly-left-0' }] }, 'glide'] },
      { frame: 'perch', optional: true },
      { frame: 'sleep', miss: 'perch' },
    ],
  }
  const frames = { 'fly-glide': 'g', 'fly-left-0': 'r', 'fly-dive': 'b', 'fly-left-5': 'w' }
  const { sprite } = await loadSet(frames, 'bat', { bat })
  expect(namesOf(sprite)).toBe('dead fly-left-0 fly-left-1 fly-left-5 fly-glide fly-dive')
  expect(lettersOf(sprite).join('')).toBe('rrrwgb')
  expect(groupsOf(sprite)).toEqual({ fly: [1, 2, 3, 4, 5], 'fly-left': [1, 2, 3] })
  expect(sprite.frames[0].anchor).toEqual({ x: 1, y: 1 })
})

test('names= fits a sheet of another order to a layout, and anims= times its groups', async () => {
  const query =
    'sprite=cpc&frame=1x1&layout=enemy&names=dead,walk-stand&anims=walk:walk-stand;dead@50&anchor=0,0'
  const sprite = await spriteOf(art('rg'), query)
  expect(lettersOf(sprite).join('')).toBe('gggggggr')
  expect(sprite.animations.walk).toEqual({ frames: [0, 7], durations: [50, 50], repeat: 'loop' })
  expect(sprite.frames[0].anchor).toEqual({ x: 0, y: 0 })
})

test('frames beyond the layout stay, with a warning', async () => {
  const { sprite, warnings } = await convertProject(
    { 'a.png': art('rrggbb') },
    'a.png?sprite=cpc&frame=2x1&layout=weapon',
  )
  expect(lettersOf(sprite)).toEqual(['rr', 'gg', 'bb'])
  expect(warnings).toEqual([expect.stringContaining('no place in the layout weapon')])
})

test("a picture may bring its own layout, and the sheet keeps it with each frame's status", async () => {
  const layout = { name: 'own', frames: [{ frame: 'a' }, { frame: 'b', miss: 'c' }, { frame: 'c' }] }
  const frames = ['z', 'c'].map((name) => ({ name, width: 1, height: 1, pixels: new Uint32Array(1) }))
  const animations = new Map([['tag', { frames: [0, 1], durations: [5, 6], repeat: 'once' }]])
  const sheet = await cutSheet({ frames, animations, layout }, 'a.png', parseOptions(commonSchema, []), {
    warn() {},
    progress: noProgress,
  })
  expect(sheet.layout).toBe(layout)
  expect(sheet.frames.map(({ name, status, image }) => [name, status, image])).toEqual([
    ['a', 'blank', 0],
    ['b', 'fallback', 1],
    ['c', 'present', 1],
    ['z', 'extra', 2],
  ])
  expect(sheet.animations.get('tag')).toEqual({ frames: [3, 2], durations: [5, 6], repeat: 'once' })
})

const nested = (depth) => (depth === 0 ? 'a' : { group: 'g', frames: [nested(depth - 1)] })

test.each([
  [
    [
      { frame: 'a', miss: 'b' },
      { frame: 'b', miss: 'a' },
    ],
    'a loop of fallbacks: a, b, a',
  ],
  [['stand', { frame: 'b', miss: 'stnd' }], 'Did you mean stand?'],
  [['a', 'A'], 'has a twice'],
  [['walk-stand'], 'Use letters and digits alone'],
  [[{ frame: 'a', mis: 'b' }], 'Did you mean miss?'],
  [[nested(300)], 'limit of 256 levels'],
  [[nested(5000)], 'limit of 256 levels'],
])('the bad layout %# is refused when it is defined', async (bad, message) => {
  expect(
    await refusal({ 'a.png': art('r') }, 'a.png?sprite=cpc', { config: { layouts: { bad } } }),
  ).toContain(message)
})

test('an unknown layout suggests the nearest', async () => {
  expect(await refusal({ 'a.png': art('r') }, 'a.png?sprite=cpc&layout=walkabuot')).toContain(
    'Did you mean walkabout?',
  )
})
