/** The BBC Micro: cycles of the 6502 code, the time to compile it, and a full frame of the sprite system. */
import { join } from 'node:path'
import { assemble } from '../../build/cpu/6502/assemble.js'
import { convert } from '../../dist/index.js'
import { copiesOf, dataCost, maskOffset } from '../../build/machines/bbc/copies.js'
import { libraryFor } from '../../build/machines/bbc/export/routines.js'
import * as bbc from '../../dist/runtime/bbc/index.js'
import { bbcAddress, create6502 } from '../support/mos6502.js'
import { CLEAR, png, scratchFolder, seededRandom } from '../support/pictures.js'
import { sample } from '../support/programs.js'
import { report, timeSideBySide } from './measure.js'

const root = join(import.meta.dirname, '../vectors')
const load = (file, query) => convert(`${file}?sprite=bbc&${query}`, { root, onWarn() {} })
const machine = create6502()
const [CODE, DATA] = [0x1900, 0x8000]

function routineOf(sprite) {
  const copies = copiesOf(sprite)
  const library = libraryFor(sprite)
  return assemble(
    sprite.storage ? library.raw(sprite.storage, copies[0], 'over') : library.runs('over'),
    CODE,
  ).bytes
}

/** Over the eight start lines, the 32 places in a page and the data's addresses, on an independent 6502. */
function meanCycles(sprite) {
  const { entries } = sprite.frames[0]
  if (!entries) machine.memory.set(routineOf(sprite), CODE)
  let total = 0
  for (let at = 0; at < 256; at++) {
    const data = entries ? DATA : DATA + ((at * 37) & 255)
    machine.memory.set(sprite.data.subarray(0, 0x7f00), data)
    machine.setWord(0x70, bbcAddress(sprite.mode, (at >> 3) & 7, (at >> 6) * 8 + (at & 7)))
    machine.setWord(0x72, data)
    total += machine.call(entries ? data + entries[0][at & 7] : CODE).cycles
  }
  return total / 256
}

/** One pointer, and a load of Y and the value for every byte: 10 cycles if opaque, 17 if partial. */
function plainCompilerCycles(raw) {
  const [copy] = copiesOf(raw)
  const masks = raw.data.subarray(maskOffset(raw.storage, copy)).subarray(0, copy.columns * copy.height)
  return masks.reduce((sum, mask) => sum + (mask === 0 ? 10 : mask === 0xff ? 0 : 17), 12)
}

for (const [name, mode, atMost, plainLoop] of [
  ['g-m5-alpha', 5, 590, 2618],
  ['g-m2-alpha', 2, 890, 5218],
]) {
  for (const query of [
    'compiled&optimize=speed',
    'compiled',
    'order=row',
    'order=column',
    'order=cell',
    'rle',
  ]) {
    const sprite = await load(`bbc/${name}.png`, `mode=${mode}&${query}`)
    const goal = query.endsWith('speed') ? { atMost } : {}
    const cycles = meanCycles(sprite)
    report(`${name} ${query}, ${sprite.cost.bytes} bytes`, cycles, 'cycles', goal)
    if (sprite.encoding === 'compiled') continue
    const label = `${name} ${query}: a routine of ${routineOf(sprite).length} bytes, against a plain loop`
    report(label, cycles / plainLoop, 'x', { atMost: 1 })
  }
}

const UNSEEN = [
  ...['masked-orange', 'monster-bamboo', 'monster-eye', 'ninja-green', 'villager'].map((name) => [
    sample('art/characters', `${name}.png`),
    '&crop=0,0,16,16',
  ]),
  ...['fighter', 'meteor', 'shot', 'small', 'boss-green'].map((name) => [
    sample('art/ships', `${name}.png`),
    '',
  ]),
]
for (const mode of [5, 2]) {
  const totals = { speed: 0, size: 0, plain: 0 }
  const milliseconds = { speed: 0, size: 0 }
  for (const [file, cut] of UNSEEN) {
    totals.plain += plainCompilerCycles(await load(file, `mode=${mode}&mask=separate${cut}`))
    for (const optimize of ['speed', 'size']) {
      const start = performance.now()
      const sprite = await load(file, `mode=${mode}&compiled&optimize=${optimize}${cut}`)
      milliseconds[optimize] += performance.now() - start
      totals[optimize] += meanCycles(sprite)
    }
  }
  for (const optimize of ['speed', 'size']) {
    const label = `${UNSEEN.length} other sprites, mode ${mode}, optimize=${optimize}`
    report(`${label}: against 10 and 17 a byte`, totals[optimize] / totals.plain, 'x')
    report(`${label}: to convert one`, milliseconds[optimize] / UNSEEN.length, 'ms')
  }
}

const random = seededRandom(1)
const COLORS = [0xff0000, 0xffff00, 0xffffff]
const ball = (x, y) =>
  Math.hypot((x % 16) - 7.5, (y % 16) - 7.5) < 7 + random(2) ? COLORS[random(3)] : CLEAR
const art = scratchFolder({
  'ball.png': png(16, 16, ball),
  'sheet.png': png(57 * 16, 31 * 16, ball),
  'scenery.png': png(320, 128, () => COLORS[random(3)]),
})
const own = (name, query = '') => load(join(art.root, name), query)
const [sprite, background] = [await own('ball.png'), await own('scenery.png')]
const sheets = { raw: await own('sheet.png', 'frame=16x16'), rle: await own('sheet.png', 'frame=16x16&rle') }
art.remove()

const costing = await timeSideBySide({ raw: () => dataCost(sheets.raw), rle: () => dataCost(sheets.rle) })
for (const [name, time] of Object.entries(costing))
  report(`Working out the cost of 1,767 ${name} frames`, time, 'ms')

function move(live) {
  live.x = (live.x + 1) % 37
  live.y = (live.y + 1 + (live.isn & 3)) % 113
  // Nothing is destroyed, so every frame has all the work.
  live.defense = 255
}
const system = bbc.createSystem({ background, designs: { 1: { sprite, move } } })
for (let isn = 0; isn < 256; isn++) bbc.forceIntroduction(system, isn, 1, random(37), random(113))
const FRAMES = 200
const { frames } = await timeSideBySide({
  frames() {
    for (let frame = 0; frame < FRAMES; frame++) {
      bbc.moveAll(system)
      bbc.collide(system)
      bbc.cull(system)
      bbc.scrollBackground(system)
      bbc.drawAll(system)
      bbc.drawScore(system)
      bbc.show(system.screen)
    }
  },
})
report('A frame of the sprite system: 256 masked 16x16 sprites, scenery, score', frames / FRAMES, 'ms', {
  atMost: 0.5,
})
