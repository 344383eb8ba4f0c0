/** Projects that each grow along one dimension, made of real art. Each gives the files of a folder. */
import { readFileSync } from 'node:fs'
import { encode as encodeJpeg } from 'jpeg-js'
import { PNG } from 'pngjs'
import { aseprite, cel, layer, pivotSlice, rgbaBytes, tags } from '../support/aseprite.js'
import { gif } from '../support/gif.js'
import { properties, tag, tileLayer, tileset, tmx } from '../support/level-files.js'
import { LUMPS, rgfx, spriteset } from '../support/ohr.js'
import { png, seededRandom } from '../support/pictures.js'
import { sample } from '../support/programs.js'

const read = (path) => readFileSync(sample(path))
const ART = PNG.sync.read(read('art/tiles/rogue-16-alpha.png'))
const PHOTO = PNG.sync.read(read('photos/coffee.png'))
const CELL = { tilewidth: 16, tileheight: 16 }
const random = seededRandom(1)

export const listOf = (length, make) => Array.from({ length }, (_, n) => make(n))
const filesOf = (count, make) => Object.fromEntries(listOf(count, make))
const configOf = (config) => ({ 'retro-sprite.config.json': JSON.stringify(config) })

/** The picture repeats without end. */
function colorAt({ width, height, data }, x, y) {
  const pixel = data.readUInt32BE(4 * ((y % height) * width + (x % width)))
  return [pixel >>> 8, pixel & 255]
}

/** The art has 57 tiles in a row, 17 pixels apart. A tile's top row spells its number, so that all differ. */
function tileAt(n, x, y) {
  if (y === 0) return ((n >> x) & 1) * 0xffffff
  return colorAt(ART, (n % 57) * 17 + x, (Math.floor(n / 57) % 31) * 17 + y)
}

const sheetOf = (tiles) =>
  png(160, (tiles / 10) * 16, (x, y) => tileAt((y >> 4) * 10 + (x >> 4), x & 15, y & 15))
const tileFiles = (count) => filesOf(count, (n) => [`art/${n}.png`, png(16, 16, (x, y) => tileAt(n, x, y))])
const celOf = (place, n) => cel(place, 16, 16, rgbaBytes(...listOf(256, (at) => tileAt(n, at & 15, at >> 4))))
const mapOf = (width, height, ...parts) => tmx({ width, height, ...CELL }, ...parts)
const cellsOf = (width, height, tiles) => listOf(height, () => listOf(width, () => 1 + random(tiles)))

export const pixels = (count) => ({ 'a.png': png(500, count / 500, (x, y) => colorAt(ART, x, y)) })

export function photograph(count) {
  const picture = PNG.sync.read(png(1000, count / 1000, (x, y) => colorAt(PHOTO, x, y)))
  return { 'a.jpg': encodeJpeg(picture, 85).data }
}

export function colors(count) {
  const palette = listOf(count, () => random(2 ** 24))
  return { 'a.png': png(256, 256, () => palette[random(count)]) }
}

export const frames = (count) => ({ 'a.png': sheetOf(count) })

export function gifFrames(count) {
  const frame = (n) => ({ delay: 5, indexAt: (x, y) => (((x + n) ^ y) >> 2) & 15 })
  return {
    'a.gif': gif(
      64,
      64,
      listOf(count, frame),
      listOf(16, () => random(2 ** 24)),
    ),
  }
}

/** A tag for every four frames, and a slice with a key in each. */
export function taggedFrames(count) {
  const animations = tags(...listOf(count / 4, (n) => ({ name: `a${n}`, from: 4 * n, to: 4 * n + 3 })))
  const box = pivotSlice('hit', ...listOf(count, (n) => [n, random(8), random(8), 4, 4, 0, 0]))
  const [first, ...later] = listOf(count, (n) => [celOf(0, n)])
  return { 'a.ase': aseprite(16, 16, [[layer(), animations, box, ...first], ...later]) }
}

export function asepriteLayers(count) {
  const layers = listOf(count, (n) => layer({ name: `l${n}` }))
  const [first, ...later] = listOf(20, (frame) => listOf(count, (n) => celOf(n, n + frame)))
  return { 'a.ase': aseprite(16, 16, [[...layers, ...first], ...later]) }
}

/** They are the members of a palette and of a tileset, each listed by name. */
export function sprites(count) {
  const files = tileFiles(count)
  const from = Object.keys(files)
  const config = configOf({ palettes: { game: { from } }, tilesets: { game: from } })
  return { ...files, ...config, 'colors.png': read('art/tiles/onebit-colour-16.png') }
}

export function configExports(count) {
  const exports = listOf(count, (n) => ({ from: `art/${n}.png?sprite=cpc`, out: `out/${n}.c` }))
  return { ...tileFiles(count), ...configOf({ exports }) }
}

/** Each has four frames, and all are in one folder. */
export const series = (count) =>
  filesOf(4 * count, (n) => [`${n >> 2}_${n & 3}.png`, png(16, 16, (x, y) => tileAt(n, x, y))])

/** Each has 100 lines, and one in ten imports a sprite. */
export function sources(count) {
  const lines = listOf(100, (n) => `export const times${n} = (value: number) => value * ${n}\n`).join('')
  const opening = (n) => (n % 10 === 0 ? "import './art/0.png?sprite=cpc'\n" : '')
  return { ...tileFiles(1), ...filesOf(count, (n) => [`${n}.ts`, opening(n) + lines]) }
}

function level(tiles, width, height, ...parts) {
  const ground = tileLayer('ground', cellsOf(width, height, tiles))
  return { 'tiles.png': sheetOf(tiles), 'a.tmx': mapOf(width, height, tileset(CELL), ground, ...parts) }
}

export const cells = (count) => level(200, 250, count / 250)
export const tiles = (count) => level(count, 128, 128)

export function translucentLayers(count) {
  const stripe = (n) => listOf(128, (row) => listOf(128, () => (row % count === n ? 2 : 0)))
  return level(10, 128, 128, ...listOf(count, (n) => tileLayer(`l${n}`, stripe(n), { opacity: 0.5 })))
}

export function objects(count) {
  const object = (id) =>
    tag('object', { id, type: `Kind${id % 20}`, x: random(999), y: 8 }, properties(['lives', 'int', 3]))
  return level(10, 16, 16, tag('objectgroup', { name: 'things' }, listOf(count, object)))
}

export function tilesets(count) {
  const set = (n) => tag('tileset', { firstgid: n + 1, ...CELL }, tag('image', { source: `art/${n}.png` }))
  const map = mapOf(64, 64, listOf(count, set), tileLayer('ground', cellsOf(64, 64, count)))
  return { ...tileFiles(count), 'a.tmx': map }
}

export function mapsOfOneTileset(count) {
  const solid = (id) => tag('tile', { id }, properties(['solid', 'bool', true]))
  const set = tag('tileset', { firstgid: 1, source: 'a.tsx' })
  const maps = filesOf(count, (n) => [
    `${n}.tmx`,
    mapOf(40, 25, set, tileLayer('ground', cellsOf(40, 25, 60))),
  ])
  return { ...maps, 'a.tsx': tileset(CELL, listOf(500, solid)), 'tiles.png': sheetOf(1700) }
}

export function world(count) {
  const project = JSON.parse(read('maps/ldtk/Typical_2D_platformer_example.ldtk'))
  const levels = listOf(count, (n) => ({ ...project.levels[n % project.levels.length], identifier: `L${n}` }))
  const atlas = 'atlas/SunnyLand_by_Ansimuz-extended.png'
  return { 'a.ldtk': JSON.stringify({ ...project, levels }), [atlas]: read(`maps/ldtk/${atlas}`) }
}

export const sets = (count) => ({
  ...LUMPS,
  'walkabouts.rgfx': rgfx(listOf(count, (n) => spriteset(n, { w: 20, h: 20 }))),
})

export const program = (bytes) => ({ 'a.bin': Buffer.from(listOf(bytes, () => random(256))) })
