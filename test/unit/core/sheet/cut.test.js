import fc from 'fast-check'
import { expect, test } from 'vitest'
import { commonSchema } from '../../../../src/core/options/common.ts'
import { parseOptions } from '../../../../src/core/options/parse.ts'
import { parseQuery } from '../../../../src/core/options/specifier.ts'
import { noProgress } from '../../../../src/core/progress.ts'
import { cutSheet } from '../../../../src/core/sheet/index.ts'
import { aseprite, cel, layer, pivotSlice, rgbaBytes, tags } from '../../../support/aseprite.js'
import { spriteOf } from '../../../support/convert.js'
import { png } from '../../../support/pictures.js'
import { indexedPng } from '../../../support/png.js'
import { art, INKS, lettersOf, refusal } from '../../../support/sheets.js'

const cut = (rows, query) => spriteOf(art(rows), `sprite=cpc&${query}`)

test.each([
  ['rg bw', 'frame=1x1', ['r', 'g', 'b', 'w']],
  ['rg bw', 'grid=2x2&scan=columns', ['r', 'b', 'g', 'w']],
  ['r..g', 'grid=4x1', ['r', '.', '.', 'g']],
  ['rgbwy', 'frame=2x1&count=1', ['rg']],
  ['rgbw. .....', 'frame=2x1&crop=0,0,5,1', ['rg', 'bw']],
  ['rgm', 'frame=2x1&key=ff00ff', ['rg']],
  ['rm mg', 'key=FF00FF', ['r. .g']],
  ['yyyyy yrygy yyyyy', 'frame=1x1&margin=1&spacing=1', ['r', 'g']],
  ['yyyyy yrygy yyyyy', 'grid=2x1&margin=1&spacing=1', ['r', 'g']],
  ['yyyyyy yyyyyy yyrgyy yyyyyy yyyyyy', 'frame=1x1&margin=2', ['r', 'g']],
  ['yyyyy yrgbw ywbgr', 'frame=2x2&margin=1', ['rg wb', 'bw gr']],
  ['rygy yyyy', 'frame=1x1&spacing=1', ['r', 'g']],
  ['rygy', 'grid=2x1&spacing=1', ['r', 'g']],
  ['yyy yrg ybw', 'crop=1,1,2,2', ['rg bw']],
  ['rrgg bb..', 'pixel=2x1', ['rg b.']],
  ['yrrggwkbbww', 'crop=1,0,10,1&pixel=2x1&frame=2x1&spacing=1', ['rg', 'bw']],
  ['rgb. wy.k', 'frame=2x2&flip=x', ['gr yw', '.b k.']],
  ['rg bw', 'flip=y', ['bw rg']],
  ['rg bw', 'flip=xy', ['wb gr']],
])('"%s" with %s', async (rows, query, frames) => {
  expect(lettersOf(await cut(rows, query))).toEqual(frames)
})

test.each([
  ['rgb', 'frame=2x1', 'pixel 2,0 is opaque, but lies beyond the last frame'],
  ['yrg yrg y.b', 'crop=1,0,2,3&frame=2x2', 'pixel 2,2 is opaque'],
  ['rg', 'frame=3x1', "frame=3x1 does not fit in the picture's width of 2"],
  ['rgb', 'grid=2x1', "grid=2x1 does not divide the picture's width of 3"],
  ['rg', 'frame=1x1&count=3', 'count=3 is more than the 2 frames'],
  ['rg', 'crop=1,0,2,1', 'reaches outside the 2x1 picture'],
  ['rrgb', 'pixel=2x1&frame=1x1', 'frame 1, pixel 1,0 differs'],
  ['rrg', 'pixel=2x1', 'pixel=2x1 does not divide frame 0'],
  ['rg', 'names=a,b', 'names lists 2 frames, but there is 1'],
  ['rg', 'frame=1x1&names=a,a', 'names lists a twice'],
  ['rg', 'frame=1x1&anims=a:0-99999999999', 'uses frame 99999999999, but the last is 1'],
  ['rg', 'frame=1x1&names=stand,step&anims=a:stnad', 'Did you mean stand?'],
  ['rg', 'frame=1x1&anims=a:0,a:1', 'anims lists a twice'],
])('"%s" with %s is refused', async (rows, query, message) => {
  expect(await refusal({ 'a.png': art(rows) }, `a.png?sprite=cpc&${query}`)).toContain(message)
})

test('a cut into too many frames is refused', async () => {
  const files = { 'a.png': png(129, 128, () => 0) }
  expect(await refusal(files, 'a.png?sprite=cpc&frame=1x1')).toContain(
    '16512 frames, over the limit of 16384',
  )
})

test('margin and spacing never count toward the palette', async () => {
  const [spaced, packed] = [
    await cut('yyyyy yrmgy yyyyy', 'frame=1x1&margin=1&spacing=1'),
    await cut('rg', 'frame=1x1'),
  ]
  expect([spaced.data, spaced.palette]).toEqual([packed.data, packed.palette])
})

test('animations take numbers, names and ranges of either, in both directions', async () => {
  const query =
    'frame=1x1&names=a,b-1,c,d&anims=up:0-2@120,down:3-1:once,mix:d;0;b-1:pingpong,span:c-a,dash:b-1-d'
  const { animations, frames } = await cut('rgbw', query)
  expect(frames.map(({ name }) => name)).toEqual(['a', 'b-1', 'c', 'd'])
  expect(animations).toEqual({
    up: { frames: [0, 1, 2], durations: [120, 120, 120], repeat: 'loop' },
    down: { frames: [3, 2, 1], durations: [100, 100, 100], repeat: 'once' },
    mix: { frames: [3, 0, 1], durations: [100, 100, 100], repeat: 'pingpong' },
    span: { frames: [2, 1, 0], durations: [100, 100, 100], repeat: 'loop' },
    dash: { frames: [1, 2, 3], durations: [100, 100, 100], repeat: 'loop' },
  })
})

test.each([
  ['', 0, 0],
  ['flip=xy', 0, 0],
  ['anchor=center', 2, 1],
  ['anchor=bottom&flip=xy', 2, 3],
  ['anchor=1,-1', 1, -1],
  ['anchor=1,1&flip=x', 4, 1],
  ['anchor=1,1&flip=y', 1, 2],
])('with "%s" the anchor of a 5x3 frame is %i,%i', async (query, x, y) => {
  expect((await cut('rrrrr rrrrr rrrrr', query)).frames[0].anchor).toEqual({ x, y })
})

test('dedupe goes by what is visible', async () => {
  const colors = [INKS.r, [INKS.g, 0], INKS.g, INKS.r, [INKS.r, 200], [INKS.b, 20]]
  const sprite = await spriteOf(
    png(6, 1, (x) => colors[x]),
    'sprite=cpc&frame=2x1&dedupe',
  )
  expect(sprite.frames.map(({ offset }) => offset)).toEqual([0, 2, 0])
  expect(sprite.data).toHaveLength(4)
})

test('under match=index, dedupe and flip go by the indices', async () => {
  const picture = indexedPng(6, 1, (x) => [1, 0, 2, 0, 1, 0][x], [0, INKS.r, INKS.r])
  const offsets = ({ frames }) => frames.map(({ offset }) => offset)
  expect(offsets(await spriteOf(picture, 'sprite=cpc&frame=2x1&dedupe'))).toEqual([0, 0, 0])
  const sprite = await spriteOf(picture, 'sprite=cpc&frame=2x1&dedupe&match=index&flip=x')
  expect(offsets(sprite)).toEqual([0, 1, 0])
  // In mode 0, bit 6 is bit 0 of the right pixel and bit 2 is its bit 1.
  expect([...sprite.data]).toEqual([0x40, 0x04])
})

test("an animated file's frames, timing, tags and pivots survive crop, pixel and flip", async () => {
  const row = (...colors) => cel(0, 6, 1, rgbaBytes(...colors.flatMap((color) => [color, color])))
  const first = [layer(), row(INKS.y, INKS.r, INKS.g), tags({ name: 'both', from: 0, to: 1 })]
  const frames = [[...first, pivotSlice('foot', [0, 0, 0, 6, 1, 6, 1])], [row(INKS.y, INKS.b, INKS.w)]]
  const file = aseprite(6, 1, frames, { durations: [30, 70] })
  const sprite = await spriteOf(file, 'sprite=cpc&crop=2,0,4,1&pixel=2x1&flip=y&anims=back:1-0', 'a.ase')
  expect(lettersOf(sprite)).toEqual(['rg', 'bw'])
  expect(sprite.frames[1]).toMatchObject({ duration: 70, anchor: { x: 2, y: 0 } })
  expect(sprite.animations).toEqual({
    both: { frames: [0, 1], durations: [30, 70], repeat: 'loop' },
    back: { frames: [1, 0], durations: [70, 30], repeat: 'loop' },
  })
  const halves = await spriteOf(file, 'sprite=cpc&frame=3x1&count=3', 'a.ase')
  expect(halves.animations.both).toEqual({ frames: [0, 1, 2], durations: [30, 30, 70], repeat: 'loop' })
})

test('any grid gives the frames that plain indexing does, and leaves the picture as it was', async () => {
  const small = (min, max) => fc.integer({ min, max })
  const shapes = fc.tuple(small(1, 5), small(1, 5), small(1, 4), small(1, 4), small(0, 7), small(0, 3))
  await fc.assert(
    fc.asyncProperty(shapes, fc.boolean(), async ([w, h, columns, rows, margin, spacing], byGrid) => {
      const width = 2 * margin + columns * (w + spacing) - spacing
      const height = 2 * margin + rows * (h + spacing) - spacing
      const pixels = new Uint32Array(width * height).map((_, at) => 0xff000000 + at)
      const picture = { frames: [{ width, height, pixels }] }
      const before = structuredClone(picture)
      const how = byGrid ? `grid=${columns}x${rows}` : `frame=${w}x${h}`
      const query = parseQuery(`${how}&margin=${margin}&spacing=${spacing}&key=000000`)
      const { images } = await cutSheet(
        picture,
        'a.png',
        parseOptions(commonSchema, [{ query, folder: '' }]),
        { progress: noProgress },
      )
      const expected = Array.from({ length: columns * rows }, (_, cell) =>
        Array.from({ length: w * h }, (_, at) => {
          const x = margin + (cell % columns) * (w + spacing) + (at % w)
          const y = margin + Math.floor(cell / columns) * (h + spacing) + Math.floor(at / w)
          return x + y === 0 ? 0 : pixels[y * width + x]
        }),
      )
      expect(images.map((image) => [...image.pixels])).toEqual(expected)
      expect(picture).toEqual(before)
    }),
    { seed: 1, numRuns: 150 },
  )
})
