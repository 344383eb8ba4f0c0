/** A real tile sheet, how time and memory grow with ten of it, and the runtime's helpers. */
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import { convert } from '../../dist/index.js'
import { createScreen } from '../../dist/runtime/cpc/index.js'
import { collides, drawMap } from '../../dist/runtime/index.js'
import { scratchFolder } from '../support/pictures.js'
import { sample } from '../support/programs.js'
import { report, timeSideBySide } from './measure.js'

const bytes = readFileSync(sample('art', 'tiles', 'rogue-16-alpha.png'))
const sheet = PNG.sync.read(bytes)

/** Copies of the sheet one below the other, with its spacing between them. One encoder saves every size. */
function stacked(copies) {
  const stack = new PNG({ width: sheet.width, height: copies * (sheet.height + 1) - 1 })
  for (let copy = 0; copy < copies; copy++)
    sheet.data.copy(stack.data, copy * (sheet.height + 1) * sheet.width * 4)
  return PNG.sync.write(stack)
}

const { root, remove } = scratchFolder({ 'real.png': bytes, 'one.png': stacked(1), 'ten.png': stacked(10) })
const load = (specifier) => convert(specifier, { root, onWarn() {} })

const TILES = 'sprite=cpc&frame=16x16&spacing=1'
// Ten times 1,767 tiles would be over the limit of frames, so each frame here is three tiles wide.
const WIDE = 'sprite=cpc&frame=50x16&spacing=1'

const { real } = await timeSideBySide({ real: () => load(`real.png?${TILES}`) })
report('rogue-16-alpha.png, 1,767 frames', real, 'ms', { atMost: 75 })

const { one, ten } = await timeSideBySide(
  { one: () => load(`one.png?${WIDE}`), ten: () => load(`ten.png?${WIDE}`) },
  { rounds: 9, warmUp: 2 },
)
report('ten times the pixels: time', ten / one, 'times', { atMost: 12 })

/** How far one conversion raises the peak memory of a fresh process that has loaded all its code. */
function peakGrowth(name) {
  const script = `
    import { convert } from ${JSON.stringify(import.meta.resolve('../../dist/index.js'))}
    const options = { root: ${JSON.stringify(root)}, onWarn() {} }
    await convert(${JSON.stringify(`${sample('art', 'ships', 'small.png')}?sprite=cpc`)}, options)
    const before = process.memoryUsage.rss()
    await convert('${name}?${WIDE}', options)
    console.log(process.resourceUsage().maxRSS * 1024 - before)`
  // A child's peak starts at its parent's, so a small shell goes between.
  return Number(
    execFileSync('sh', ['-c', '"$@"; true', 'sh', process.execPath, '--input-type=module', '-e', script]),
  )
}
report('ten times the pixels: memory', peakGrowth('ten.png') / peakGrowth('one.png'), 'times', { atMost: 12 })

const tiles = await load(`real.png?${TILES}`)
const screen = createScreen()
const map = { columns: 2000, tiles: new Uint16Array(4e6).map((_, at) => (at * 7) % 600) }
const PAIRS = 100_000
const helpers = await timeSideBySide({
  map: () => drawMap(screen, tiles, map, -9000, -9000),
  collisions() {
    for (let i = 0; i < PAIRS; i++) {
      collides(
        { sprite: tiles, frame: i % 1767, x: 0, y: 0 },
        { sprite: tiles, frame: i % 601, x: i % 16, y: i % 13 },
      )
    }
  },
})
report('drawMap: a CPC screen of a 2000x2000 map', helpers.map * 1000, 'µs')
report('collides: 16x16 sprites whose boxes overlap', (helpers.collisions / PAIRS) * 1e6, 'ns')
remove()
