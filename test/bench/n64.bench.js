/** The quantizer against pngquant on photographs, and the cost of drawing. */
import { execFileSync } from 'node:child_process'
import { convert } from '../../dist/index.js'
import { createScreen, SP_CUTOUT, SP_FASTCOPY, spDraw, spSprite } from '../../dist/runtime/n64/index.js'
import { PHOTOS, psnr } from '../support/photos.js'
import { png, scratchFolder, seededRandom } from '../support/pictures.js'
import { program } from '../support/programs.js'
import { median, report, timeSideBySide } from './measure.js'

const [WARM_UP, ROUNDS] = [2, 7]
const folder = scratchFolder()

/** Node cannot read a child's CPU time, but a shell can. */
function pngquantTime(file, colors) {
  const line = [
    '-c',
    'TIMEFORMAT="%3U %3S"; { time "$@"; } 2>&1',
    'bash',
    program('pngquant'),
    '--nofs',
    '--force',
  ]
  const times = execFileSync('bash', [...line, '--output', `${folder.root}/out.png`, String(colors), file], {
    env: { ...process.env, OMP_NUM_THREADS: '1', LC_ALL: 'C' },
    encoding: 'utf8',
  })
  return times.split(' ').reduce((sum, seconds) => sum + seconds * 1000, 0)
}

for (const [format, colors, goal] of [
  ['ci4', 16, 29.45],
  ['ci8', 256, 38.7],
]) {
  const load = (file) => convert(`${file}?sprite=n64&format=${format}`, { onWarn() {} })
  const [ours, theirs] = [[], []]
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    const start = process.cpuUsage()
    for (const file of PHOTOS) await load(file)
    const { user, system } = process.cpuUsage(start)
    if (round < 0) continue
    ours.push((user + system) / 1000 / PHOTOS.length)
    theirs.push(PHOTOS.reduce((sum, file) => sum + pngquantTime(file, colors), 0) / PHOTOS.length)
  }
  let decibels = 0
  for (const file of PHOTOS) decibels += psnr(file, await load(file)) / PHOTOS.length
  report(`${format}: mean PSNR of four photographs`, decibels, 'dB', { atLeast: goal })
  report(`${format}: convert(), CPU time for one`, median(ours), 'ms')
  report(`${format}: pngquant --nofs on one thread, CPU time for one`, median(theirs), 'ms')
  report(`${format}: convert() over pngquant`, median(ours) / median(theirs), 'x', { atMost: 1 })
}

const random = seededRandom(1)
// A ball that fades toward its rim, and the worst case: no two neighbors alike in alpha.
folder.write(
  'ball.png',
  png(32, 32, (x, y) => [random(1 << 24), Math.max(0, 254 - Math.round(15 * Math.hypot(x - 16, y - 16)))]),
)
folder.write(
  'noise.png',
  png(32, 32, () => [random(1 << 24), [0, 255, random(256)][random(3)]]),
)
const [ball, noise, solid] = await Promise.all(
  ['ball.png?sprite=n64', 'noise.png?sprite=n64', 'ball.png?sprite=n64&format=rgba16'].map((specifier) =>
    convert(specifier, { root: folder.root }),
  ),
)
folder.remove()

const screen = createScreen()
const image = new Uint8ClampedArray(320 * 240 * 4)
const places = Array.from({ length: 1000 }, () => ({ x: random(320 - 32), y: random(240 - 32) }))
const frame = (drawAt) => () => {
  for (const { x, y } of places) drawAt(x, y)
  screen.render(image)
}
const drawing = (sprite, options) => frame((x, y) => screen.draw(sprite, x, y, options))
const spDrawing = (struct) => frame((x, y) => spDraw(screen, Object.assign(struct, { x, y })))

const cases = {
  'blended, draw': [drawing(ball), 16],
  'blended, random alpha, draw': [drawing(noise), 16],
  'blended, spDraw': [spDrawing(spSprite(ball)), 16],
  'blended rgba16, draw': [drawing(solid), 16],
  'copy mode, draw': [drawing(solid, { op: 'replace' }), 4],
  'copy mode with cutout, draw': [drawing(solid, { attr: SP_FASTCOPY | SP_CUTOUT }), 4],
  'copy mode, spDraw': [spDrawing({ ...spSprite(solid), attr: solid.attr | SP_FASTCOPY }), 4],
  'tinted and faded, draw': [drawing(ball, { tint: 0xff8040, alpha: 200 })],
  'filtered at 1.5x, draw': [drawing(ball, { scale: 1.5 })],
}
const times = await timeSideBySide(
  Object.fromEntries(Object.entries(cases).map(([name, [job]]) => [name, job])),
)
for (const [name, [, atMost]] of Object.entries(cases))
  report(`1,000 sprites of 32x32 and render(): ${name}`, times[name], 'ms', { atMost })
