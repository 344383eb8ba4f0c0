/** The exported routines, built by real tools and run on an independent Z80, draw what the runtime draws. */
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { convert } from '../../../../src/index.ts'
import { createScreen, screenOffset } from '../../../../src/runtime/cpc/index.ts'
import { COMMAND } from '../../../support/command.js'
import { hex } from '../../../support/convert.js'
import { CLEAR, png, scratchFolder } from '../../../support/pictures.js'
import { ASSEMBLERS, compileC } from '../../../support/z80-tools.js'
import { createZ80 } from '../../../support/z80.js'

const ORIGIN = 0x4123
const picture = png(14, 16, (x, y) => [CLEAR, 0xff0000, 0xffffff, 0xffffff, 0x0000ff][(x * y + x) % 5])
const folder = scratchFolder({ 'hero.png': picture, 'twin.png': picture, 'plus.png': picture })
afterAll(folder.remove)

/** With a twin in the file, every routine is shared between two names. */
function exported(query, out, ...flags) {
  const names = query.includes('cpcplus') ? ['plus'] : ['twin', 'hero']
  const command = [COMMAND, 'export', ...names.map((name) => `${name}.png?${query}`)]
  execFileSync(process.execPath, [...command, '-o', out, ...flags], { cwd: folder.root, stdio: 'pipe' })
  return (name = out) => readFileSync(join(folder.root, name), 'utf8')
}

function boot({ bytes }) {
  const z80 = createZ80()
  z80.memory.set(bytes, ORIGIN)
  z80.memory.fill(0x5a, 0xc000)
  return z80
}

async function drawn(query, draws) {
  const sprite = await convert(`hero.png?${query}`, { root: folder.root })
  const screen = createScreen({ mode: 1 })
  screen.memory.fill(0x5a)
  for (const [x, y, options] of draws) screen.draw(sprite, x, y, options)
  return hex(screen.memory)
}

const at = (column, y) => 0xc000 + screenOffset(column, y)
const ENCODINGS = ['mask=interleaved', 'mask=table', 'mask=separate&order=column', 'rle']

test.each(
  ENCODINGS.flatMap((encoding) => [
    ['pasmo', encoding],
    ['sdasz80', encoding],
  ]),
)('%s builds the routine for %s', async (dialect, encoding) => {
  const query = `sprite=cpc&mode=1&${encoding}`
  const built = ASSEMBLERS[dialect](exported(query, 'hero.asm', '--dialect', dialect)(), ORIGIN)
  const [data, draw] = dialect === 'pasmo' ? ['hero', 'hero_draw'] : ['_hero', '_hero_draw_asm']
  const z80 = boot(built)
  z80.call(built.symbols[draw], { hl: built.symbols[data], de: at(14, 21) })
  expect(hex(z80.memory.subarray(0xc000))).toBe(await drawn(query, [[56, 21]]))
})

test.each(['0', '1'])('C calls every routine under sdcccall(%s)', async (convention) => {
  const query = 'sprite=cpc&mode=1&mask=table'
  const read = exported(query, 'hero.c', '--routines', 'draw,xor,replace,shift,erase')
  exported('sprite=cpcplus&rle', 'plus.c')
  const main = `
    #include "hero.h"
    #include "plus.h"
    #define AT(address) ((unsigned char *)address)
    unsigned char buffer[(HERO_WIDTH_BYTES + 1) * HERO_HEIGHT];
    void play(void) {
      hero_draw(hero_0, AT(${at(14, 21)}));
      hero_xor(hero_0, AT(${at(15, 25)}));
      twin_replace(twin_0, AT(${at(40, 3)}));
      hero_shift_3(hero_0, AT(${at(60, 100)}));
      hero_save(buffer, AT(${at(14, 23)}));
      hero_shift_3(hero_0, AT(${at(14, 23)}));
      hero_restore(buffer, AT(${at(14, 23)}));
      plus_upload(plus_full_0, AT(0xb000));
    }`
  const files = Object.fromEntries(['hero.c', 'hero.h', 'plus.c', 'plus.h'].map((name) => [name, read(name)]))
  const built = compileC({ 'main.c': main, ...files }, ORIGIN, '--sdcccall', convention)
  const z80 = boot(built)
  z80.call(built.symbols._play, { ix: 0x1234 })

  const draws = [
    [56, 21],
    [60, 25, { op: 'xor' }],
    [160, 3, { op: 'replace' }],
    [243, 100, { shift: true }],
  ]
  expect(hex(z80.memory.subarray(0xc000))).toBe(await drawn(query, draws))
  expect(hex(z80.memory.subarray(0xb000, 0xb100))).toBe(
    hex((await convert('hero.png?sprite=cpcplus', { root: folder.root })).data),
  )
  expect(z80.registers.ix).toBe(0x1234)
})
