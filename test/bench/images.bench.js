/** Reading a picture, beside pngjs's own reader and beside the least that any reader must do: inflating. */
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { inflateSync } from 'node:zlib'
import { PNG } from 'pngjs'
import { noProgress } from '../../build/core/progress.js'
import { registry } from '../../build/machines/index.js'
import { readPicture } from '../../build/core/image/index.js'
import { readChunks } from '../../build/core/image/png/chunks.js'
import { nodeZlib as zlib } from '../../build/project/zlib.js'
import { aseprite, cel, layer, palette } from '../support/aseprite.js'
import { bmp } from '../support/bmp.js'
import { gif } from '../support/gif.js'
import { png, seededRandom } from '../support/pictures.js'
import { indexedPng } from '../support/png.js'
import { sample } from '../support/programs.js'
import { median, report, timeSideBySide } from './measure.js'

const SIDE = 1024
const random = seededRandom(1)
const colors = Array.from({ length: 16 }, () => random(2 ** 24))
let ink = 0
/** Sixteen colors in runs of about five pixels. */
const nextInk = () => (random(5) === 0 ? (ink = random(16)) : ink)
const nextColor = () => colors[nextInk()]

const read = (bytes) =>
  readPicture('art', {}, { ...registry, files: { read: () => bytes }, zlib, progress: noProgress })

async function comparePng(label, files) {
  const streams = files.map((file) => readChunks(file, zlib).data)
  const chunkSize = inflateSync(streams[0]).length + 1
  const times = await timeSideBySide({
    ours: async () => {
      for (const file of files) await read(file)
    },
    pngjs: () => files.forEach((file) => PNG.sync.read(file)),
    inflate: () => streams.forEach((stream) => inflateSync(stream, { chunkSize })),
  })
  report(`PNG, ${label}`, times.ours, 'ms')
  report('  as fast as PNG.sync.read', times.pngjs / times.ours, 'times')
  report('  inflating alone', times.inflate, 'ms')
}

const sheet = png(SIDE, SIDE, nextColor)
const resaved = (options) => [PNG.sync.write(PNG.sync.read(sheet), options)]
await comparePng(
  '1,000 of 32x32, RGBA',
  Array.from({ length: 1000 }, () => png(32, 32, nextColor)),
)
await comparePng('1024x1024, RGBA', [sheet])
await comparePng('1024x1024, RGBA, every row with the slowest filter', resaved({ filterType: 4 }))
await comparePng('1024x1024, RGB', resaved({ colorType: 2 }))
await comparePng('1024x1024, 8-bit indexed', [indexedPng(SIDE, SIDE, nextInk, colors)])
await comparePng('1024x1024, 4-bit indexed', [indexedPng(SIDE, SIDE, nextInk, colors, { depth: 4 })])
await comparePng('rogue-16-alpha.png, 968x526', [readFileSync(sample('art/tiles/rogue-16-alpha.png'))])

const inks = Uint8Array.from({ length: SIDE * SIDE }, nextInk)
const others = {
  'BMP, 1024x1024, 4-bit indexed': bmp(SIDE, SIDE, nextInk, { depth: 4, palette: colors }),
  'BMP, 1024x1024, 24-bit': bmp(SIDE, SIDE, nextColor),
  'GIF, 1024x1024': gif(SIDE, SIDE, [{ indexAt: nextInk }], colors),
  'Aseprite, 1024x1024, indexed': aseprite(
    SIDE,
    SIDE,
    [[palette(colors), layer(), cel(0, SIDE, SIDE, inks)]],
    { depth: 8 },
  ),
}
const jobs = Object.fromEntries(Object.entries(others).map(([label, file]) => [label, () => read(file)]))
for (const [label, time] of Object.entries(await timeSideBySide(jobs))) report(label, time, 'ms')

/** The CPU time that a fresh process takes to load a reader and read one small file. */
function firstRead(code) {
  const script = `
    const file = Buffer.from('${png(32, 32, nextColor).toString('hex')}', 'hex')
    const before = process.cpuUsage();
    ${code}
    const { user, system } = process.cpuUsage(before)
    console.log((user + system) / 1000)`
  return Number(
    execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: import.meta.dirname }),
  )
}

const starts = Array.from({ length: 7 }, () => [
  firstRead(`
    const { nodeZlib: zlib } = await import('../../build/project/zlib.js')
    const { read } = await import('../../build/core/image/png/index.js')
    read(file, { context: { zlib } })`),
  firstRead(`(await import('pngjs')).PNG.sync.read(file)`),
])
report('loading the PNG reader and reading a first file', median(starts.map(([ours]) => ours)), 'ms CPU')
report('  the same with all of pngjs', median(starts.map(([, theirs]) => theirs)), 'ms CPU')
