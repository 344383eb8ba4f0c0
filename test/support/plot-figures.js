/** What the playground's CPC scene should show, with the times that `cost` lacks counted on an independent Z80. */
import { join } from 'node:path'
import { assemble } from '../../src/cpu/z80/assemble.ts'
import { rawRoutine, shiftRoutine } from '../../src/machines/amstrad/routines/software.ts'
import { convert } from '../../dist/index.js'
import { PLANES, screenOffset } from '../../dist/runtime/cpc/video.js'
import { createZ80 } from './z80.js'

const [CODE, DATA, SCREEN] = [0x4000, 0x8000, 0xc000]
const SIZE = { columns: 8, height: 36 }
const worst = (nopsAt) =>
  Math.max(...Array.from({ length: 8 }, (_, y) => nopsAt(y, SCREEN + screenOffset(0, y))))

function loaded(code) {
  const z80 = createZ80()
  z80.memory.set(code, CODE)
  return z80
}

function routineNops(text) {
  const { call } = loaded(assemble(text, CODE).bytes)
  return worst((_, de) => call(CODE, { hl: DATA, de }).nops)
}

function eraseNops({ data, frames }) {
  const { call } = loaded(data)
  const nopsOf = ({ save, entries, restore }) =>
    worst((y, hl) =>
      [save, entries, restore].reduce((sum, [at]) => sum + call(CODE + at[y], { hl, de: DATA }).nops, 0),
    )
  return Math.max(...frames.map(nopsOf))
}

export async function plotFigures(folder) {
  async function row(options, nopsOf = ({ cost }) => cost.worst) {
    const sprite = await convert(
      join(folder, 'balloon.png') + `?sprite=cpc&frame=16x36&palette=./inks.png&${options}`,
    )
    return { bytes: sprite.data.length, nops: nopsOf(sprite) }
  }
  return {
    Replace: await row('mask=none', ({ storage }) => routineNops(rawRoutine(storage, SIZE, 'replace'))),
    XOR: await row('mask=none', ({ storage }) => routineNops(rawRoutine(storage, SIZE, 'xor'))),
    'Interleaved mask': await row('mask=interleaved'),
    'Separate mask': await row('mask=separate'),
    'Mask table': await row('transparentPen=0'),
    'Pre-shifted': await row('preshift'),
    'Shifted while plotting': await row('mask=interleaved', ({ storage }) =>
      routineNops(shiftRoutine(storage, SIZE, PLANES[0], 1)),
    ),
    Runs: await row('rle'),
    Compiled: await row('compiled'),
    'Compiled, with erase': await row('compiled&erase', eraseNops),
  }
}
