/** The browser's entry, bundled by Vite and run in Chromium, gives the bytes that Node does. */
import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import jpeg from 'jpeg-js'
import { build, createLogger, preview } from 'vite'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { convert } from '../../dist/index.js'
import { machineNames, registry } from '../../src/machines/index.ts'
import { scratchApp } from '../support/app.js'
import { aseprite, cel, layer, palette } from '../support/aseprite.js'
import { bmp } from '../support/bmp.js'
import { launchBrowser } from '../support/browser.js'
import { EVERY_FORMAT, SECOND } from '../support/every-format.js'
import { exportProject } from '../support/export.js'
import { gif } from '../support/gif.js'
import { ldtk, ldtkLayer, ldtkLevel, tileLayer, tileset, tmx } from '../support/level-files.js'
import { LUMPS, pattern, rgfx, spriteset } from '../support/ohr.js'
import { png } from '../support/pictures.js'
import { apng, channels, indexedPng, RGB } from '../support/png.js'

const SIDE = 16
const COLORS = [0x000000, 0xff0000, 0x00ffff, 0xffffff]
const indexAt = (x, y) => (x + (y >> 1)) % COLORS.length
const otherIndexAt = (x, y) => (x * y) % COLORS.length
const colorAt = (x, y) => COLORS[indexAt(x, y)]
const indices = Uint8Array.from({ length: SIDE * SIDE }, (_, at) => indexAt(at % SIDE, Math.floor(at / SIDE)))
const apngFrame = (at) => ({ samplesAt: (x, y) => channels(COLORS[at(x, y)]) })

const rgba = Buffer.from(Array.from(indices).flatMap((index) => [...channels(COLORS[index]), 255]))

/** A set of two frames of 24x24, at two pixels a byte. */
const WEAPON_BYTES = 576

const tiledMap = (encoding) =>
  tmx({ width: 2, height: 1 }, tileset(), tileLayer('floor', [[1, 2]], { encoding }))
const tiledJson = JSON.stringify({
  type: 'map',
  orientation: 'orthogonal',
  width: 2,
  height: 1,
  tilewidth: 4,
  tileheight: 4,
  tilesets: [{ firstgid: 1, name: 'set', tilewidth: 4, tileheight: 4, image: 'tiles.png' }],
  layers: [{ type: 'tilelayer', name: 'floor', width: 2, height: 1, data: [2, 1] }],
})
const ldtkFloor = ldtkLayer('Floor', 'Tiles', {
  __tilesetDefUid: 1,
  gridTiles: [{ px: [4, 0], src: [4, 0], f: 1, t: 1 }],
})

const PICTURES = {
  'art/rgba.png': png(SIDE, SIDE, colorAt),
  'art/interlaced.png': indexedPng(SIDE, SIDE, indexAt, COLORS, { depth: 2, interlace: true }),
  'art/animated.apng': apng(SIDE, SIDE, [indexAt, otherIndexAt].map(apngFrame), { type: RGB }),
  'art/indexed.bmp': bmp(SIDE, SIDE, indexAt, { depth: 4, palette: COLORS }),
  'art/animated.gif': gif(SIDE, SIDE, [{ indexAt }, { indexAt: otherIndexAt }], COLORS),
  'art/layers.aseprite': aseprite(SIDE, SIDE, [[palette(COLORS), layer(), cel(0, SIDE, SIDE, indices)]], {
    depth: 8,
  }),
  'art/photo.jpg': jpeg.encode({ width: SIDE, height: SIDE, data: rgba }).data,
  'levels/gzip.tmx': Buffer.from(tiledMap('gzip')),
  'levels/zstd.tmx': Buffer.from(tiledMap('zstd')),
  'levels/map.json': Buffer.from(tiledJson),
  'levels/world.ldtk': Buffer.from(ldtk({ levels: [ldtkLevel('First', [ldtkFloor])] })),
  'walkabouts.rgfx': rgfx([spriteset(0, { w: SIDE, h: SIDE })]),
  'game.pt5': Buffer.from(pattern(WEAPON_BYTES, 1)),
}

const FILES = {
  ...PICTURES,
  ...LUMPS,
  'levels/tiles.png': png(8, 4, colorAt),
  'art/walk_1.png': png(SIDE, SIDE, colorAt),
  'art/walk_2.png': indexedPng(SIDE, SIDE, otherIndexAt, COLORS),
  'art/sheet.json': Buffer.from(JSON.stringify({ frames: { left: { frame: { x: 0, y: 0, w: 8, h: 16 } } } })),
  'art/pens.hex': Buffer.from('000000\nff0000\n00ffff\nffffff\n'),
}

const CONFIG = { palettes: { game: { from: 'art/*.png' } }, tilesets: { level: ['art/walk_*.png'] } }

const OTHER_IMPORTS = [
  'art/walk_1.png?sprite=cpc&series',
  'art/rgba.png?sprite=cpc&sheet=./sheet.json',
  'art/rgba.png?sprite=cpc&palette=./pens.hex',
  'art/rgba.png?sprite=cpc&palette=game',
  'art/walk_1.png?sprite=vb&tileset=level',
  'art/animated.gif?sprite=cpc&dedupe&compiled',
  'art/rgba.png?sprite=cpcplus&rle',
  'art/rgba.png?sprite=bbc&compiled',
  'art/rgba.png?sprite=n64&format=ci4',
]

/** All of a sprite but its codec, as plain data. It runs in Node and in the page. */
function plain(sprite) {
  const asList = (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value)
  return JSON.parse(JSON.stringify({ ...sprite, codec: undefined }, asList))
}

/** Only plain data goes to the page and back. */
const asLists = (files) => Object.entries(files).map(([path, bytes]) => [path, Array.from(bytes)])

const MAIN = `
  import { convert, exportFiles } from 'unplugin-retro-sprite/browser'
  const asFiles = (lists) => new Map(lists.map(([path, list]) => [path, Uint8Array.from(list)]))
  window.convert = async (specifier, lists, config) => {
    const warnings = []
    const onWarn = (message) => warnings.push(message)
    const sprite = await convert(specifier, { files: asFiles(lists), config, onWarn })
    return { sprite: (${plain.toString()})(sprite), warnings }
  }
  window.exportFiles = async (entry, lists) => {
    const written = await exportFiles(entry, { files: asFiles(lists) })
    return Object.fromEntries(Array.from(written, ([path, bytes]) => [path, Array.from(bytes)]))
  }`

let app, server, browser, page
const logged = []

beforeAll(async () => {
  app = scratchApp({
    ...FILES,
    'index.html': '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
    'main.js': MAIN,
  })
  // Vite warns of Node's modules only in a build for production.
  vi.stubEnv('NODE_ENV', 'production')
  const log = (message) => logged.push(message)
  const customLogger = { ...createLogger('silent'), warn: log, warnOnce: log, error: log }
  const config = { root: app.root, configFile: false, logLevel: 'warn', customLogger }
  await build(config)
  server = await preview({ ...config, preview: { port: 0, host: '127.0.0.1' } })
  browser = await launchBrowser()
  page = await openPage()
})

afterAll(async () => {
  await browser?.close()
  await server?.close()
  app.remove()
})

async function openPage() {
  const opened = await browser.newPage()
  await opened.goto(server.resolvedUrls.local[0])
  return opened
}

function convertIn(tab, specifier) {
  return tab.evaluate((all) => window.convert(...all), [specifier, asLists(FILES), CONFIG])
}

async function expectSameAsNode(specifier) {
  const warnings = []
  const onWarn = (message) => warnings.push(message)
  const sprite = await convert(specifier, { root: app.root, config: CONFIG, onWarn })
  expect(sprite.data.length).toBeGreaterThan(0)
  expect(await convertIn(page, specifier)).toEqual({ sprite: plain(sprite), warnings })
}

test('Vite bundles it without a warning', () => {
  expect(logged).toEqual([])
})

test('a machine loads when it is first used', async () => {
  const assets = join(app.root, 'dist/assets')
  const own = readdirSync(assets).filter((name) =>
    readFileSync(join(assets, name), 'utf8').includes('Virtual Boy'),
  )
  const fresh = await openPage()
  const hasLoaded = async () => {
    const urls = await fresh.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
    return own.some((name) => urls.some((url) => url.endsWith(name)))
  }
  await convertIn(fresh, 'art/rgba.png?sprite=cpc')
  expect(await hasLoaded()).toBe(false)
  await convertIn(fresh, 'art/rgba.png?sprite=vb')
  expect(await hasLoaded()).toBe(true)
})

test('the pictures here are of every input format', () => {
  const isTested = (extension) => Object.keys(PICTURES).some((path) => path.endsWith(extension))
  expect(registry.readers.filter(({ extensions }) => !extensions.some(isTested))).toEqual([])
})

describe.each(machineNames)('%s', (machine) => {
  test.each(Object.keys(PICTURES))('converts %s', (path) => expectSameAsNode(`${path}?sprite=${machine}`))
})

test.each(OTHER_IMPORTS)('converts %s', (specifier) => expectSameAsNode(specifier))

test.each(EVERY_FORMAT)('exports $title', async ({ entry }) => {
  const files = { 'art.png': SECOND }
  const project = exportProject(files)
  const written = (await project.run(entry)).files.map(({ path }) => relative(project.root, path))
  const expected = Object.fromEntries(written.map((path) => [path, Array.from(project.bytes(path))]))
  const actual = await page.evaluate((all) => window.exportFiles(...all), [entry, asLists(files)])
  expect(actual).toEqual(expected)
})
