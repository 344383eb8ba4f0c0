/** Drawing a screen of a level on each machine, and whether the level's size changes the time. */
import { convert } from '../../dist/index.js'
import { machineNames } from '../../build/machines/index.js'
import { drawMap, touchesLayer } from '../../dist/runtime/index.js'
import { tileLayer, tileset, tmx } from '../support/level-files.js'
import { CLEAR, png, scratchFolder } from '../support/pictures.js'
import { report, timeSideBySide } from './measure.js'

const SCROLL_STEPS = 4
const BOXES = 10_000

/** Three layers of 16x16 tiles: full, half full and a quarter full. Its corner is the same at any size. */
function squareLevel(side) {
  const layer = (name, sparseness) => {
    const gid = (x, y) => ((x + y) % sparseness === 0 ? 1 + ((7 * x + 13 * y + sparseness) % 64) : 0)
    const row = (_, y) => Array.from({ length: side }, (__, x) => gid(x, y))
    return tileLayer(name, Array.from({ length: side }, row), { encoding: 'zlib' })
  }
  const size = { tilewidth: 16, tileheight: 16 }
  const layers = [layer('floor', 1), layer('walls', 2), layer('top', 4)]
  return tmx({ width: side, height: side, ...size }, tileset(size), ...layers)
}

const colors = [CLEAR, 0, 0xff0000, 0xffff00, 0xffffff]
const { root, remove } = scratchFolder({
  'tiles.png': png(128, 128, (x, y) => colors[(Math.imul(x * x + 128 * y, 0x9e3779b1) >>> 8) % 5]),
  'small.tmx': squareLevel(32),
  'large.tmx': squareLevel(1024),
})
const load = (name, machine) => convert(`${name}.tmx?sprite=${machine}`, { root, onWarn() {} })

for (const machine of machineNames) {
  const { createScreen } = await import(`../../dist/runtime/${machine}/index.js`)
  const scrolling = (level, screen) => () => {
    for (let step = 0; step < SCROLL_STEPS; step++) {
      screen.clear(level.tiles.palette[1])
      drawMap(screen, level, -step, -step)
    }
  }
  const { small, large } = await timeSideBySide(
    {
      small: scrolling(await load('small', machine), createScreen()),
      large: scrolling(await load('large', machine), createScreen()),
    },
    { rounds: 61, warmUp: 30 },
  )
  report(`${machine}: a screen of three layers, 32x32 cells`, small / SCROLL_STEPS, 'ms')
  report(`${machine}: the same with 1,024 times the cells`, large / small, 'times', { atMost: 1.2 })
}

const level = await load('large', 'cpc')
const { boxes } = await timeSideBySide({
  boxes() {
    for (let n = 0; n < BOXES; n++) touchesLayer(level, 'top', { x: n, y: n / 3, width: 12, height: 24 })
  },
})
report('touchesLayer: a box of 12x24', (boxes / BOXES) * 1e6, 'ns')
remove()
