import { inflateSync } from 'node:zlib'
import { expect, onTestFinished, test, vi } from 'vitest'
import { convert as convertInBrowser } from '../../../../src/browser.ts'
import { convert } from '../../../../src/index.ts'
import { readAtlas } from '../../../../src/core/image/atlas-cache.ts'
import { disk } from '../../../../src/project/disk.ts'
import { aseprite, cel, layer, rgbaBytes, tags } from '../../../support/aseprite.js'
import { bmp } from '../../../support/bmp.js'
import { png, scratchFolder, seededRandom } from '../../../support/pictures.js'

vi.mock('node:zlib', { spy: true })

const [RED, BLUE] = [0xff0000, 0x0000ff]
const halves = (left, right) => png(16, 8, (x) => (x < 8 ? left : right))

function folderOf(files) {
  const folder = scratchFolder(files)
  onTestFinished(() => folder.remove())
  return folder
}

test('crops of one atlas decode it once, and again when it changes', async () => {
  const { root, write } = folderOf({ 'atlas.png': halves(RED, BLUE) })
  async function colorsOfHalves() {
    const crops = [0, 8].map((x) => convert(`atlas.png?sprite=cpc&crop=${x},0,8,8`, { root }))
    return (await Promise.all(crops)).map(({ palette }) =>
      [RED, BLUE].find((color) => palette.includes(color)),
    )
  }
  inflateSync.mockClear()
  expect(await colorsOfHalves()).toEqual([RED, BLUE])
  expect(await colorsOfHalves()).toEqual([RED, BLUE])
  expect(inflateSync).toHaveBeenCalledTimes(1)

  write('atlas.png', halves(BLUE, RED))
  expect(await colorsOfHalves()).toEqual([BLUE, RED])
})

test('a picture that is resized for several machines is decoded once', async () => {
  const { root } = folderOf({ 'title.png': halves(RED, BLUE) })
  inflateSync.mockClear()
  for (const machine of ['cpc', 'bbc', 'n64'])
    await convert(`title.png?sprite=${machine}&resize=8x4`, { root })
  expect(inflateSync).toHaveBeenCalledTimes(1)
})

test('in a browser, an atlas that is written over in place is read again', async () => {
  const solid = (color) => bmp(8, 8, () => color)
  const bytes = solid(RED)
  const crop = () => convertInBrowser('atlas.bmp?sprite=cpc&crop=0,0,4,4', { files: { 'atlas.bmp': bytes } })
  expect((await crop()).palette).toContain(RED)
  bytes.set(solid(BLUE))
  expect((await crop()).palette).toContain(BLUE)
})

test('the readers of a large file hold one copy between them', () => {
  const random = seededRandom(1)
  const { root } = folderOf({ 'atlas.png': png(256, 256, () => random(2 ** 24)) })
  expect(disk.read(`${root}/atlas.png`)).toBe(disk.read(`${root}/atlas.png`))
})

test.each(['crop=0,0,1,1', 'resize=2x2'])(
  "a change to the animations of a sprite with %s does not reach the next sprite's",
  async (option) => {
    const chunks = [layer(), cel(0, 1, 1, rgbaBytes(0xffffffff)), tags({ name: 'walk', from: 0, to: 0 })]
    const { root } = folderOf({ 'hero.aseprite': aseprite(1, 1, [chunks]) })
    const load = () => convert(`hero.aseprite?sprite=n64&${option}`, { root })
    const first = await load()
    first.animations.walk.durations[0] = 5
    expect((await load()).animations.walk.durations).toEqual([100])
  },
)

test('an import decodes an atlas itself if the dev server that began on it closes', async () => {
  const picture = { frames: [] }
  const reader = { read: (_bytes, { context }) => context.decode() }
  const read = (decode) =>
    readAtlas(reader, Uint8Array.of(1), { file: '/photo.jpg', options: {}, context: { decode } })
  const closed = new Error('the dev server has closed')
  const results = await Promise.allSettled([read(() => Promise.reject(closed)), read(async () => picture)])
  expect(results).toMatchObject([{ reason: closed }, { value: picture }])
})
