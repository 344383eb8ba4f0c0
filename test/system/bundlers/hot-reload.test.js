import { appendFileSync, cpSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import * as vite7 from 'vite-7'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import sprites from '../../../dist/bundlers/vite.js'
import { forkVite, gamePage, scratchApp, solid, startVite, until } from '../../support/app.js'
import { launchBrowser } from '../../support/browser.js'
import { png, seededRandom } from '../../support/pictures.js'

const [RED, GREEN, BLUE, WHITE] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff]
const HERO = "import hero from './hero.png?sprite=cpcplus&rle'"

/** One of the Plus's 4,096 colors. */
const plusColor = (n) => 0x11 * (((n & 0xf00) << 8) | ((n & 0xf0) << 4) | (n & 0xf))

let browser
beforeAll(async () => void (browser = await launchBrowser()))
afterAll(() => browser.close())

async function play(imports, files, { forked, options, folder = '', version } = {}) {
  const pageFiles = Object.entries(gamePage(imports)).map(([name, text]) => [join(folder, name), text])
  const app = scratchApp({ ...Object.fromEntries(pageFiles), ...files })
  const root = join(app.root, folder)
  const vite = await (forked ? forkVite(root) : startVite(root, sprites(options), {}, version))
  const page = await browser.newPage()
  onTestFinished(async () => {
    await page.close()
    await (forked ? vite.stop() : vite.server.close())
    app.remove()
  })
  const connected = page.waitForEvent('console', (message) => message.text().includes('connected'))
  await page.goto(vite.url)
  await connected
  const expectValue = (code, value) => until(async () => expect(await page.evaluate(code)).toEqual(value))
  const overlay =
    "document.querySelector('vite-error-overlay')?.shadowRoot.querySelector('.message-body').textContent"
  return {
    ...app,
    ...vite,
    page,
    path: (name) => join(app.root, name),
    expectValue,
    expectOverlay: (text) => expectValue(overlay, expect.stringContaining(text)),
    expectTypes: (text) =>
      until(() => expect(readFileSync(join(app.root, 'sprites.gen.d.ts'), 'utf8')).toContain(text)),
    /** The canvas shows this color, with no overlay, and the importer has run once. */
    expectPixel: (color) =>
      expectValue(`[pixel(), ${overlay}, sessionStorage.runs]`, [color, undefined, '1']),
  }
}

test('successive saves change the picture and its types, and the importer runs once', async () => {
  const game = await play(
    `${HERO}
    import same from './hero.png?rle=true&sprite=cpcplus'
    import tile from './hero.png?sprite=cpc&key=#ff00ff&names=é ü%25'
    Object.assign(window, { same, tile })`,
    { 'hero.png': solid(RED) },
  )
  await game.expectPixel(RED)
  game.write('hero.png', solid(GREEN))
  await game.expectPixel(GREEN)
  game.write('hero.png', solid(BLUE, 32))
  await game.expectPixel(BLUE)
  await game.expectValue('[hero === same, hero.width, tile.width, tile.frames[0].name]', [
    true,
    32,
    32,
    'é ü%',
  ])
  await game.expectTypes('width: 32')
  expect(game.logged).toEqual([])
})

test('survives every way of saving', async () => {
  const game = await play(HERO, { 'hero.png': solid(RED) })
  const hero = game.path('hero.png')
  const ways = [
    async (bytes) => renameSync(game.write('hero.tmp', bytes), hero),
    ...[20, 400, 1500].map((gap) => async (bytes) => {
      rmSync(hero)
      await sleep(gap)
      game.write('hero.png', bytes)
    }),
    ...[10, 25, 45].map((gap) => async (bytes) => {
      game.write('hero.png', bytes.subarray(0, 50))
      await sleep(gap)
      appendFileSync(hero, bytes.subarray(50))
    }),
    ...[5, 15, 30, 45, 62].map((gap) => async (bytes) => {
      game.write('hero.png', solid(WHITE))
      await sleep(gap)
      game.write('hero.png', bytes)
    }),
  ]
  for (const [n, save] of ways.entries()) {
    await save(solid(plusColor(n + 1)))
    await game.expectPixel(plusColor(n + 1))
  }
})

test.each([
  ['inside', './art', 'game/art'],
  ['outside', '../art', 'art'],
])('follows art %s the root through replaced folders, checkouts and a deletion', async (_, path, art) => {
  const game = await play(
    `import hero from '${path}/hero.png?sprite=cpcplus'`,
    { [`${art}/hero.png`]: solid(RED) },
    { folder: 'game' },
  )
  const save = async (bytes) => game.write(`${art}/hero.png`, bytes)
  async function moveFolder(bytes, n) {
    game.write('new/hero.png', bytes)
    renameSync(game.path(art), game.path(`old${n}`))
    renameSync(game.path('new'), game.path(art))
  }
  async function copyFolder(bytes) {
    game.write('new/hero.png', bytes)
    rmSync(game.path(art), { recursive: true })
    cpSync(game.path('new'), game.path(art), { recursive: true })
  }
  async function checkOut(bytes) {
    rmSync(game.path(`${art}/hero.png`))
    await save(bytes)
  }
  async function restore(bytes) {
    rmSync(game.path(`${art}/hero.png`))
    await game.expectOverlay('hero.png')
    await save(bytes)
  }
  const ways = [
    checkOut,
    checkOut,
    checkOut,
    restore,
    moveFolder,
    save,
    copyFolder,
    save,
    moveFolder,
    restore,
  ]
  for (const [n, way] of ways.entries()) {
    await way(solid(plusColor(n + 1)), n)
    await game.expectPixel(plusColor(n + 1))
  }
})

test.each([
  [8, undefined],
  [7, vite7],
])('in Vite %d, all that a save changes is swapped between two frames', async (_, version) => {
  const foes = Array.from({ length: 20 }, (_, n) => [`foes/${n}.png`, solid(RED)])
  const game = await play(
    `import hero from './hero.png?sprite=cpcplus&palette=./pens.hex'
    const foes = import.meta.glob('./foes/*.png', { query: '?sprite=cpcplus&palette=../pens.hex', eager: true, import: 'default' })
    window.mixedViews = 0
    window.onFrame = () => {
      if (Object.values(foes).some(({ palette }) => String(palette) !== String(hero.palette))) mixedViews++
    }
    onUpdate(onFrame)`,
    { 'hero.png': solid(RED), 'pens.hex': 'ff0000\n', ...Object.fromEntries(foes) },
    { version },
  )
  await game.expectPixel(RED)
  for (const [n, color] of ['ee0000', 'dd0000'].entries()) {
    game.write('pens.hex', `${color}\n`)
    await game.expectPixel(parseInt(color, 16))
    await game.expectValue('updates.length', 21 * (n + 1))
  }
  expect(await game.page.evaluate('mixedViews')).toBe(0)
})

test('a damaged file shows the overlay over the old pixels, until it is mended', async () => {
  const game = await play(HERO, { 'hero.png': solid(RED) })
  for (const [shown, mended] of [
    [RED, RED],
    [RED, GREEN],
  ]) {
    game.write('hero.png', 'damaged')
    await game.expectOverlay('hero.png')
    await game.expectValue('pixel()', shown)
    game.write('hero.png', solid(mended))
    await game.expectPixel(mended)
  }
})

test('a page that a damaged file stopped from starting starts when it is mended', async () => {
  const game = await play(HERO, { 'hero.png': 'damaged' })
  await game.expectOverlay('hero.png')
  game.write('hero.png', solid(GREEN))
  await game.expectPixel(GREEN)
})

test('follows a palette file, and the frames of a series', async () => {
  const game = await play("import hero from './art/walk_2.png?sprite=cpcplus&series&palette=../pens.hex'", {
    'art/walk_2.png': solid(RED),
    'pens.hex': 'ee0000\n00ff00\n',
  })
  await game.expectPixel(0xee0000)
  game.write('pens.hex', 'ff0000\n00ff00\n')
  await game.expectPixel(RED)
  game.write('art/walk_1.png', solid(GREEN))
  await game.expectPixel(GREEN)
  await game.expectTypes('frameCount: 2; frameName: "1" | "2"')
  rmSync(game.path('art/walk_1.png'))
  await game.expectPixel(RED)
  await game.expectTypes('frameCount: 1;')
})

test('a computed palette reloads its other users only when it changes', async () => {
  const stripes = (width) => png(16, 16, (x) => (x < width ? GREEN : BLUE))
  const game = await play(
    `import hero from './art/hero.png?sprite=cpcplus&palette=all'
    import './art/foe.png?sprite=cpcplus&palette=all'`,
    { 'art/hero.png': solid(RED), 'art/foe.png': stripes(4) },
    { options: { palettes: { all: { from: 'art/**/*.png' } } } },
  )
  await game.expectPixel(RED)
  game.write('art/foe.png', stripes(5))
  await game.expectValue('updates', ['art/foe.png'])
  game.write('art/new/boss.png', solid(WHITE))
  await game.expectValue(`hero.palette.includes(${WHITE})`, true)
  await game.expectValue("updates.filter((name) => name === 'art/hero.png').length", 1)
  rmSync(game.path('art/new'), { recursive: true })
  await game.expectValue(`hero.palette.includes(${WHITE})`, false)
  await game.expectPixel(RED)
})

test.each([
  ['json', (config) => JSON.stringify(config)],
  ['ts', (config) => `export default ${JSON.stringify(config)} as const`],
])('creating, editing, breaking and deleting a %s config take effect', async (extension, text) => {
  const game = await play("import hero from './hero.png?sprite=cpcplus'", { 'hero.png': solid(RED) })
  const name = `retro-sprite.config.${extension}`
  const configure = (cpcplus) => game.write(name, text({ defaults: { cpcplus } }))
  await game.expectPixel(RED)
  configure({ remap: 'ff0000:00ff00' })
  await game.expectPixel(GREEN)
  game.write(name, '{ "broken')
  await game.expectOverlay(name)
  configure({ remap: 'ff0000:0000ff', rle: true })
  await game.expectPixel(BLUE)
  await game.expectTypes('encoding: "rle"')
  rmSync(game.path(name))
  await game.expectPixel(RED)
})

test('an import becomes a sprite when its preset is defined', async () => {
  const game = await play("import hero from './hero.png?preset=hero'", { 'hero.png': solid(RED) })
  await game.expectValue('typeof hero', 'string')
  game.write('retro-sprite.config.json', JSON.stringify({ presets: { hero: { sprite: 'cpcplus' } } }))
  await game.expectValue('pixel()', RED)
  await game.expectTypes('?preset=hero')
})

test('a page that fetches an update so late that the file is broken by then is not reloaded', async () => {
  const game = await play(HERO, { 'hero.png': solid(RED) })
  await game.expectPixel(RED)
  const lateFetch = new Promise((resolve) => void game.page.route(/hero\.png/, resolve, { times: 1 }))
  await game.page.evaluate('0')
  game.write('hero.png', solid(GREEN))
  const route = await lateFetch
  game.write('hero.png', 'not a picture')
  await until(() => expect(game.logged.join()).toContain('hero.png'))
  await route.continue()
  expect((await route.request().response()).status()).toBe(500)
  game.write('hero.png', solid(BLUE))
  await game.expectPixel(BLUE)
})

test('500 rough saves end with the right pixels, no reload and no growth in memory', async () => {
  const random = seededRandom(10)
  // Large enough that keeping any part of each save would show.
  const picture = (n) => png(256, 64, (x, y) => plusColor(x + y > 0 && random(2) ? 0xfff : n))
  const game = await play(
    "import hero from './hero.png?sprite=cpcplus&frame=16x16'",
    { 'hero.png': picture(1) },
    { forked: true },
  )
  async function saveOften(from, count) {
    for (let n = from; n < from + count; n++) {
      const bytes = picture(n)
      const mishaps = [
        () => game.write('hero.png', bytes.subarray(0, random(bytes.length))),
        () => game.write('hero.png', bytes.with(100, ~bytes[100])),
        () => rmSync(game.path('hero.png')),
      ]
      mishaps[random(9)]?.()
      await sleep(random(15))
      game.write('hero.png', bytes)
      await sleep(random(30))
    }
    await game.expectPixel(plusColor(from + count - 1))
    return game.memory()
  }
  const warm = await saveOften(2, 150)
  const growth = (await saveOften(200, 500)) - warm
  // One save's module text is 32 kB, so 500 would be 16 MB. Code that the engine compiles late is not a leak.
  expect(growth).toBeLessThan(2 * 2 ** 20)
})
