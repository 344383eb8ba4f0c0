/** Sets from a 400-set RGFX file, through each interface, and drawing them. */
import { execFileSync } from 'node:child_process'
import { Session } from 'node:inspector/promises'
import { join } from 'node:path'
import { convert } from '../../dist/index.js'
import { createStore, loadSprite, refresh } from '../../build/project/store.js'
import { createScreen } from '../../dist/runtime/ohr/index.js'
import { COMMAND } from '../support/command.js'
import { LUMPS, rgfx, spriteset } from '../support/ohr.js'
import { png, scratchFolder, seededRandom } from '../support/pictures.js'
import { median, report, timeSideBySide } from './measure.js'

const SETS = [...Array(400).keys()]
const file = rgfx(SETS.map((set) => spriteset(set, { w: 20, h: 20, more: [['defpal', set % 12]] })))
const { root, write, remove } = scratchFolder({ ...LUMPS, 'walkabouts.rgfx': file })
const specifier = (set) => `${join(root, 'walkabouts.rgfx')}?sprite=ohr&set=${set}`
const load = (set) => convert(specifier(set), { root })

/** Changes one pixel, so that no earlier parse serves. */
function edit() {
  const at = file.indexOf(Buffer.from([6, 0x90, 0x06])) + 3
  file[at] = (file[at] + 1) % 16
  write('walkabouts.rgfx', file)
}

async function afterEdit(job, rounds) {
  const times = []
  while (times.length < rounds) {
    edit()
    const start = performance.now()
    await job()
    times.push(performance.now() - start)
  }
  return median(times)
}

const imports = {
  async 'convert()'() {
    for (const set of SETS) await load(set)
  },
  async 'the plugin'() {
    const store = createStore(root)
    await refresh(store)
    await Promise.all(SETS.map((set) => loadSprite(store, specifier(set))))
  },
}

report('one set of 400, with the file parsed anew', await afterEdit(() => load(399), 21), 'ms', {
  atMost: 10,
})
report(
  'one set of 400, with the file unchanged',
  (await timeSideBySide({ job: () => load(399) })).job,
  'ms',
  { atMost: 10 },
)
for (const [name, job] of Object.entries(imports))
  report(`400 sets through ${name}`, await afterEdit(job, 5), 'ms')
const node = (...args) => execFileSync(process.execPath, args, { cwd: root })
const processes = await timeSideBySide(
  {
    empty: () => node('-e', ''),
    all: () => node(COMMAND, 'export', ...SETS.map(specifier), '-o', 'all.bin'),
  },
  { rounds: 5, warmUp: 1 },
)
report(
  `400 sets through the command (an empty process: ${processes.empty.toFixed(0)} ms)`,
  processes.all,
  'ms',
)

const random = seededRandom(1)
for (const name of ['a', 'b'])
  write(
    `${name}.png`,
    png(320, 200, () => random(255) * (name === 'a' ? 0x010100 : 0x000101)),
  )
const [walker, ...backdrops] = await Promise.all(
  [specifier(7), 'a.png?sprite=ohr', 'b.png?sprite=ohr'].map((from) => convert(from, { root })),
)
const screen = createScreen()
const pixels = screen.render()
const frames = await timeSideBySide({
  'a frame of 10,000 20x20 walkabouts, rendered'() {
    screen.clear()
    for (let n = 0; n < 10_000; n++) screen.draw(walker, (n * 37) % 320, (n * 53) % 200, { frame: n & 7 })
    screen.render(pixels)
  },
  'a frame of two backdrops with 509 colors between them, rendered'() {
    screen.clear()
    for (const backdrop of backdrops) screen.draw(backdrop, 0, 0)
    screen.render(pixels)
  },
})
for (const [name, time] of Object.entries(frames)) report(name, time, 'ms')

// Counting calls slows everything down, so it comes last.
const session = new Session()
session.connect()
await session.post('Profiler.enable')
await session.post('Profiler.startPreciseCoverage', { callCount: true })
for (const [name, job] of Object.entries(imports)) {
  await afterEdit(job, 1)
  const { result } = await session.post('Profiler.takePreciseCoverage')
  const { ranges } = result
    .flatMap(({ functions }) => functions)
    .find((one) => one.functionName === 'parseReload')
  report(`parses for 400 sets through ${name}`, ranges[0].count, '', { atMost: 1 })
}
session.disconnect()
remove()
