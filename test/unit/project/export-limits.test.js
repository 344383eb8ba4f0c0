/** What an export refuses before the work is done, and the sprites that it converts ahead of their turn. */
import { describe, expect, test } from 'vitest'
import { runInTurn } from '../../../src/core/tasks.ts'
import { buildExports } from '../../../src/emit/build.ts'
import { contextOf, createProject } from '../../../src/project/project.ts'
import { png } from '../../support/pictures.js'
import { folderOf, noisySheet } from '../../support/tasks.js'

/** Builds with `runBatch` in the place of the cache and the threads. */
function build(files, entry, runBatch, warn = () => {}) {
  const context = contextOf(createProject(folderOf(files).root, {}), warn)
  return buildExports([entry], { ...context, runBatch })
}

const FRAMES = 'frame=16x16&compiled'
const SPEED = `${FRAMES}&preshift&optimize=speed`

test.each([
  [`cpc&${SPEED}`, { out: 'a.asm' }, 'more than a Z80 can address'],
  [`cpc&${SPEED}`, { out: 'a.c', routines: 'none' }, 'more than its tables of offsets reach'],
  [`cpc&${SPEED}`, { out: 'a.dsk' }, "does not fit in a CPC's memory"],
  [`cpc&${SPEED}&count=900`, { out: 'a.cpr' }, "does not fit in a cartridge's 512 KB"],
  [`cpcplus&${FRAMES}`, { out: 'a.dsk' }, "does not fit in a CPC's memory"],
  [`cpcplus&${FRAMES}`, { out: 'a.cpr' }, "more steps than the cartridge's program can hold"],
  [`bbc&mode=5&${SPEED}`, { out: 'a.asm' }, 'more than its tables of offsets reach'],
  [`bbc&mode=5&${SPEED}`, { out: 'a.ssd', system: true }, 'holds 255 designs, not 1024'],
  [`cpc&${SPEED}`, { out: 'a.dsk', animation: 'run' }, 'has no animation run'],
])('1,024 frames of sprite=%s are refused for %j with nothing compiled', async (query, entry, message) => {
  const sheet = { 'a.png': noisySheet(1024, 1) }
  const steps = query.startsWith('cpcplus') ? '&delta=false' : ''
  const from = `a.png?sprite=${query}${steps}`
  await expect(build(sheet, { from, ...entry }, expect.unreachable)).rejects.toThrow(message)
})

test('a disc takes one animation of a sheet whose whole code it could not hold', async () => {
  const from = `a.png?sprite=cpc&mode=0&${FRAMES}&anims=walk:0-1`
  const ret = {
    draw: { code: new Uint8Array(1000).fill(0xc9), entries: Array(8).fill(0), best: 0, worst: 0 },
  }
  const runBatch = (batch) => runInTurn({ ...batch, task: { run: () => ret } })
  const files = await build({ 'a.png': noisySheet(100, 1) }, { from, out: 'a.dsk' }, runBatch)
  expect(files).toHaveLength(1)
})

test.each(['n64&format=rgba32', 'ohr'])(
  'too much data of sprite=%s for text is refused before it is made',
  async (query) => {
    const files = { 'a.png': png(60, 60, () => 0xff0000) }
    const entry = { from: `a.png?sprite=${query}&resize=6000x6000`, out: 'a.json' }
    await expect(build(files, entry, runInTurn)).rejects.toThrow(/^a\.png: it has .* over the limit of 32 MB/)
  },
)

describe('compiled sprites', () => {
  const names = Array.from({ length: 30 }, (_, n) => `${10 + n}.png`)
  // Each has a color that the machine lacks, and so a warning.
  const files = Object.fromEntries(names.map((name, n) => [name, png(4, 4 + n, () => 0x804020)]))
  const entry = { from: '*.png?sprite=bbc&compiled&match=color', out: 'a.bin' }

  test('are converted several at a time, with the bytes and the warnings in order', async () => {
    const waiting = []
    /** The first seventeen end in reverse, once they have all begun. */
    async function runBatch(batch) {
      if (waiting.length < 17) {
        await new Promise((resolve) => {
          waiting.unshift(resolve)
          if (waiting.length === 17) for (const end of waiting) end()
        })
      }
      return runInTurn(batch)
    }
    const warned = []
    const [{ contents }] = await build(files, entry, runBatch, (message) =>
      warned.push(message.split(':')[0]),
    )
    expect(warned).toEqual(names)

    const alone = []
    for (const name of names) {
      const [file] = await build(files, { ...entry, from: entry.from.replace('*.png', name) }, runInTurn)
      alone.push(file.contents)
    }
    expect(Buffer.from(contents)).toEqual(Buffer.concat(alone))
  })

  test('give the error of the first that fails', async () => {
    const damaged = { ...files, '12.png': 'damaged', '14.png': 'damaged' }
    await expect(build(damaged, entry, runInTurn)).rejects.toThrow(/^12\.png/)
  })
})
