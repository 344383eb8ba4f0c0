/** The Z80 compiler: its code beside the peers' recorded figures, on art it was not tuned to, and its own time. */
import { convert } from '../../dist/index.js'
import { createScreen } from '../../dist/runtime/cpc/index.js'
import { CLEAR, png, scratchFolder, seededRandom } from '../support/pictures.js'
import { sample } from '../support/programs.js'
import {
  hardwareFigures,
  manifest,
  meanNops,
  softwareFigures,
  softwareSprites,
  sum,
  totalOf,
} from '../support/z80-bench.js'
import { median, report, timeSideBySide } from './measure.js'

const recorded = (tool) => totalOf(manifest.software.map((sprite) => sprite[tool]))
function recordedUploads(kind) {
  const all = (field) => sum(manifest.hardware.flatMap((animation) => animation[kind].hspcompiler[field]))
  return { nops: all('nops'), bytes: all('bytes') }
}
const show = (label, { nops, bytes }, atMost) =>
  report(`${label}, in ${bytes} bytes`, Math.round(nops), 'NOPs', { atMost })

show('cpclib, any line, 64-byte lines', recorded('cpclib'))
show('CPCtelera masked, standard screen', recorded('cpct_drawSpriteMasked'))
for (const [query, goal] of [
  ['stride=64', 7400],
  ['stride=64&optimize=speed'],
  ['stride=80', 8550],
  ['stride=80&stack'],
  ['stride=80&optimize=speed'],
  ['stride=80&optimize=speed&stack'],
  ['stride=64&lineAlign=8', 6350],
  ['stride=64&lineAlign=8&stack', 6350],
]) {
  show(`compiled&${query}`, totalOf(await softwareFigures(convert, query)), goal)
}
show('CPCtelera, no mask', recorded('cpct_drawSprite'))
show('CPCtelera, mask table', recorded('cpct_drawSpriteMaskedAlignedTable'))
for (const query of ['mask=none', 'mask=interleaved', 'mask=table', 'rle']) {
  const sprites = await softwareSprites(convert, query)
  show(
    `${query}, at the worst start line`,
    totalOf(sprites.map(({ cost }) => ({ nops: cost.worst, bytes: cost.bytes }))),
  )
}
show('hspcompiler, Plus deltas', recordedUploads('delta'))
show('compiled, Plus deltas', totalOf(await hardwareFigures(convert, 'delta')), 10_950)
show('compiled&stack, Plus deltas', totalOf(await hardwareFigures(convert, 'stack')))
show('hspcompiler, Plus full uploads', recordedUploads('full'))
show('compiled, Plus full uploads', totalOf(await hardwareFigures(convert, 'delta=false')))
show(
  'compiled&stack, Plus full uploads',
  totalOf(await hardwareFigures(convert, 'delta=false&stack')),
  26_100,
)

/** CPCtelera's masked routine as measured, with the mean number of character rows crossed. */
const maskedNops = ({ width, height }) =>
  4 + (20 + 18 * Math.ceil(width / 2)) * height + (10 * (height - 1)) / 8
const art = (name, query) => convert(`${name}${query}`, { root: sample('art'), onWarn() {} })
const ART = [
  'characters/ninja-green.png?crop=0,0,16,16&',
  'characters/villager.png?crop=16,16,16,16&',
  'characters/monster-eye.png?crop=0,0,16,16&',
  'ships/fighter.png?',
  'ships/boss-green.png?',
  'ships/small.png?',
  'ships/meteor.png?',
  'effects/burst.png?crop=64,0,32,32&',
  'ui/heart.png?crop=0,0,16,16&',
  'tiles/urban-16-packed.png?crop=16,16,16,16&',
]
const sprites = await Promise.all(ART.map((name) => art(name, 'sprite=cpc&compiled')))
const gain = sum(sprites.map(maskedNops)) / sum(sprites.map(meanNops))
report('other art, standard screen: faster than CPCtelera masked', gain, 'times', { atLeast: 4 })
const walk = await art(
  'characters/ninja-green.png?',
  'crop=0,0,16,64&frame=16x16&sprite=cpcplus&compiled&stack&delta=false',
)
report('other art, Plus: the slowest full upload with the stack', walk.cost.worst, 'NOPs')

// Every picture is new, so that nothing comes from the cache.
const random = seededRandom(1)
const COLORS = [0x000000, 0xff0000, 0xffff00, 0xffffff, 0x0000ff, 0x00ff00, 0x008080]
function blob(width, height, frames = 1) {
  let color = 0
  return png(width * frames, height, (x, y) => {
    if (random(3) === 0) color = COLORS[random(COLORS.length)]
    return Math.hypot(((x % width) + 0.5) / width - 0.5, (y + 0.5) / height - 0.5) > 0.55 ? CLEAR : color
  })
}
const folder = scratchFolder()
async function timeCompiling(picture, query) {
  const times = []
  for (let round = 0; round < 25; round++) {
    folder.write('art.png', picture())
    const start = process.cpuUsage()
    await convert(`art.png?${query}`, { root: folder.root })
    const { user, system } = process.cpuUsage(start)
    times.push((user + system) / 1000)
  }
  return median(times.slice(10))
}
for (const [width, height, query, atMost] of [
  [16, 16, 'sprite=cpc&compiled', 20],
  [16, 16, 'sprite=cpc&compiled&lineAlign=8', 20],
  [16, 16, 'sprite=cpc&compiled&stack', 20],
  [16, 16, 'sprite=cpc&compiled&optimize=speed'],
  [32, 48, 'sprite=cpc&compiled', 200],
  [32, 48, 'sprite=cpc&compiled&lineAlign=8&stack', 200],
  [16, 16, 'sprite=cpcplus&compiled&stack', 150],
]) {
  report(
    `compile ${width}x${height}: ${query}`,
    await timeCompiling(() => blob(width, height), query),
    'CPU ms',
    { atMost },
  )
}
const deltas = await timeCompiling(() => blob(16, 16, 2), 'sprite=cpcplus&frame=16x16&compiled&stack')
report('compile a Plus animation with the stack, for each frame', deltas / 2, 'CPU ms', { atMost: 150 })
const sheet = blob(16, 16, 32)
report(
  'convert 32 unchanged frames again',
  await timeCompiling(() => sheet, 'sprite=cpc&frame=16x16&compiled'),
  'CPU ms',
)

const DRAWS = 10_000
const screen = createScreen()
const drawing = async (query) => {
  const sprite = await convert(`art.png?sprite=cpc&frame=16x16&count=1${query}`, { root: folder.root })
  return () => {
    screen.clear()
    for (let n = 0; n < DRAWS; n++) screen.draw(sprite, (n * 37) % 144, (n * 53) % 184)
  }
}
const drawTimes = await timeSideBySide({ compiled: await drawing('&compiled'), raw: await drawing('') })
for (const [name, time] of Object.entries(drawTimes))
  report(`runtime: draw 16x16, ${name}`, (1000 * time) / DRAWS, 'µs')
folder.remove()
