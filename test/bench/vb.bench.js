/** The Virtual Boy's converter and VIP. */
import { readFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import { convert } from '../../dist/index.js'
import { drawMap } from '../../dist/runtime/index.js'
import { addMesh, addSprite, createEngine, createScreen } from '../../dist/runtime/vb/index.js'
import { png, scratchFolder, seededRandom } from '../support/pictures.js'
import { sample } from '../support/programs.js'
import { noise } from '../support/vb.js'
import { report, timeSideBySide } from './measure.js'

/** A screenful of a sample, repeated as need be. */
function screenOf(...path) {
  const { width, height, data } = PNG.sync.read(readFileSync(sample(...path)))
  return png(384, 224, (x, y) => data.readUIntBE(((y % height) * width + (x % width)) * 4, 3))
}

const random = seededRandom(1)
const folder = scratchFolder({
  'tiles.png': screenOf('art', 'tiles', 'urban-16-packed.png'),
  'castle.png': screenOf('art', 'backgrounds', 'castle.png'),
  'noise.png': png(384, 224, () => (random(4) * 85) << 16),
  'photo.png': screenOf('photos', 'coffee.png'),
  'wheel.png': noise(64, 64, 2, { from: 1 }).png,
  'spark.png': noise(8, 8, 3, { from: 1 }).png,
})
const load = (name, query) => convert(`${name}.png?sprite=vb&${query}`, { root: folder.root, onWarn() {} })
const rounds = { rounds: 41, warmUp: 30 }

const pictures = ['tiles', 'castle', 'noise', 'photo']
const jobs = Object.fromEntries(pictures.map((name) => [name, () => load(name, 'dedupe')]))
for (const [name, time] of Object.entries(await timeSideBySide(jobs, rounds)))
  report(`convert 384x224 with flip reduction: ${name}`, time, 'ms', { atMost: 7 })

const [backdrop, wheel, spark] = [
  await load('noise', 'dedupe'),
  await load('wheel', 'display=affine&shared'),
  await load('spark', 'display=object&shared'),
]
function busyEngine() {
  const engine = createEngine({ view: 'side-by-side' })
  addSprite(engine, backdrop, { x: 192, y: 112, z: 2, parallax: 4 })
  for (let n = 0; n < 8; n++)
    addSprite(engine, wheel, { x: 48 + 96 * (n % 4), y: 56 + 112 * (n >> 2), z: 1, rotation: 0.3 + n })
  for (let n = 0; n < 200; n++) addSprite(engine, spark, { x: random(384), y: random(224), parallax: -2 })
  engine.flush()
  return engine
}

const [engine, wired, screen, scroller] = [busyEngine(), busyEngine(), createScreen(), createScreen()]
screen.memory.set(engine.memory)
const corner = () => ({ x: random(384) - 192, y: random(224) - 112, z: random(100) })
addMesh(wired, { segments: Array.from({ length: 60 }, () => [corner(), corner()]), color: 3 })
const tiles = await load('tiles', 'frame=16x16&dedupe&resident=all')
const map = Array.from({ length: 64 }, () => Array.from({ length: 64 }, () => random(tiles.frames.length)))
const pixels = new Uint8ClampedArray(768 * 224 * 4)
const scene = 'a full world, 8 affine of 64x64 and 200 OBJs'
const frames = await timeSideBySide(
  {
    [`levels of both eyes: ${scene}`]: () => [screen.levels('left'), screen.levels('right')],
    'the same through the engine, rendered side by side': () => engine.render(pixels),
    'the same with 60 wireframe lines': () => wired.render(pixels),
    'clear, drawMap and render of one eye': () => {
      scroller.clear()
      drawMap(scroller, tiles, map, -37, -21)
      scroller.render(pixels)
    },
  },
  rounds,
)
Object.entries(frames).forEach(([name, time], i) => report(name, time, 'ms', i < 2 ? { atMost: 4 } : {}))
folder.remove()
