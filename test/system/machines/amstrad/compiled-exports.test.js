/** Compiled sprites, exported and built by real tools, draw on an independent Z80 what a plain model draws. */
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { convert } from '../../../../src/index.ts'
import { COMMAND } from '../../../support/command.js'
import { hex } from '../../../support/convert.js'
import { scratchFolder } from '../../../support/pictures.js'
import { addressOf, paletteOf, plotPixels, randomFrames, stripOf } from '../../../support/z80-sprites.js'
import { ASSEMBLERS, compileC } from '../../../support/z80-tools.js'
import { createZ80 } from '../../../support/z80.js'

const ORIGIN = 0x4123
const BUFFER = 0x2000
const IX = 0x1234

/** The solid lines make the stack worth using. */
const frames = randomFrames(3, 2, 20, 10, 16).map((rows, frame) =>
  rows.map((row, y) => (y & 1 ? row.fill(3 + frame) : row)),
)
const cells = randomFrames(9, 2, 16, 16, 15)
const folder = scratchFolder({ 'hero.png': stripOf(frames), 'coin.png': stripOf(cells) })
afterAll(folder.remove)

const hero = (options) => `hero.png?sprite=cpc&frame=20x10&palette=${paletteOf(16)}&compiled&${options}`
const coin = (options) => `coin.png?sprite=cpcplus&frame=16x16&palette=${paletteOf(15)}&compiled&${options}`
const dataOf = async (specifier) => (await convert(specifier, { root: folder.root })).data

function exported(specifier, out, ...flags) {
  const command = [COMMAND, 'export', specifier, '-o', out, ...flags]
  execFileSync(process.execPath, command, { cwd: folder.root, stdio: 'pipe' })
  return (name = out) => readFileSync(join(folder.root, name), 'utf8')
}

function boot(bytes, origin = ORIGIN) {
  const z80 = createZ80()
  z80.memory.fill(0x5a).set(bytes, origin)
  return z80
}

const screenOf = (memory) => hex(memory.subarray(0xc000))
const BLANK = screenOf(boot([]).memory)
const at = (x, y) => addressOf(0xc000, 80, x >> 1, y)
const pensOf = (frame) => hex(cells[frame].flat().map((pen) => (pen ?? -1) + 1))
const spriteThree = ({ memory }) => hex(memory.subarray(0x4300, 0x4400).map((byte) => byte & 15))

function drawn(draws) {
  const { memory } = boot([])
  for (const [frame, x, y] of draws)
    plotPixels(memory, frames[frame], { mode: 0, page: 0xc000, stride: 80, x, y })
  return screenOf(memory)
}

describe.each(Object.keys(ASSEMBLERS))('%s', (dialect) => {
  const entry = (symbols, name) => symbols[dialect === 'pasmo' ? name : `_${name}_asm`]
  const label = (symbols, name) => symbols[dialect === 'pasmo' ? name : `_${name}`]

  test.each(['erase&stack', 'erase&preshift&optimize=speed', 'erase&lineAlign=2&optimize=speed&stack'])(
    'assembles the listing of %s to bin, with a dispatcher that finds every routine',
    async (options) => {
      const text = exported(hero(options), 'hero.asm', '--dialect', dialect)()
      const { bytes, symbols } = ASSEMBLERS[dialect](text, ORIGIN)
      const data = await dataOf(hero(options))
      expect(hex(bytes.subarray(0, data.length))).toBe(hex(data))
      expect(text).toMatch(/^\s+ld \(hl\),/m)

      for (const [frame, x] of options.includes('preshift')
        ? [
            [0, 28],
            [0, 29],
            [1, 28],
            [1, 29],
          ]
        : [
            [0, 28],
            [1, 28],
          ]) {
        for (let y = 16; y < 24; y += options.includes('lineAlign') ? 2 : 1) {
          const z80 = boot(bytes)
          const call = (name) =>
            z80.call(entry(symbols, name), { hl: at(x, y), de: BUFFER, c: frame, b: x & 1, ix: IX })
          call('hero_save')
          expect(call('hero_draw').disabledInterrupts).toBe(options.includes('stack'))
          expect(z80.registers.ix).toBe(IX)
          expect(screenOf(z80.memory)).toBe(drawn([[frame, x, y]]))
          call('hero_restore')
          expect(screenOf(z80.memory)).toBe(BLANK)
        }
      }
    },
  )

  test('labels each routine, for a direct call', () => {
    const text = exported(hero('preshift&lineAlign=4&optimize=speed'), 'hero.asm', '--dialect', dialect)()
    const { bytes, symbols } = ASSEMBLERS[dialect](text, ORIGIN)
    const z80 = boot(bytes)
    z80.call(label(symbols, 'hero_1_shift_1_line_4'), { hl: at(9, 12) })
    expect(screenOf(z80.memory)).toBe(drawn([[1, 9, 12]]))
  })

  test("assembles the Plus's uploads", async () => {
    const { bytes, symbols } = ASSEMBLERS[dialect](
      exported(coin('stack'), 'coin.asm', '--dialect', dialect)(),
      0x8000,
    )
    const data = await dataOf(coin('stack'))
    expect(hex(bytes.subarray(0, data.length))).toBe(hex(data))
    const z80 = boot(bytes, 0x8000)
    z80.call(entry(symbols, 'coin_upload'), { hl: label(symbols, 'coin_full_0'), de: 0x4300, ix: IX })
    expect([spriteThree(z80), z80.registers.ix]).toEqual([pensOf(0), IX])
    z80.call(label(symbols, 'coin_0_to_1'), { h: 0x43 })
    expect(spriteThree(z80)).toBe(pensOf(1))
  })
})

describe.each([0, 1])('SDCC with calling convention %i', (convention) => {
  function runMain(specifier, name, body) {
    const read = exported(specifier, `${name}.c`)
    const main = `#include "${name}.h"\n#define AT(address) ((unsigned char *)address)\nvoid main(void) { ${body} }\n`
    const files = { 'main.c': main, [`${name}.c`]: read(), [`${name}.h`]: read(`${name}.h`) }
    const { bytes, symbols } = compileC(files, 0x8000, '--sdcccall', convention)
    const z80 = boot(bytes, 0x8000)
    z80.call(symbols._main, { ix: IX })
    expect([z80.registers.ix, z80.registers.sp]).toEqual([IX, 0x3ff0])
    return z80
  }

  test.each([
    ['erase&stack', () => ''],
    ['erase&stack&preshift', (x) => `, ${x & 1}`],
    ['erase&count=1', () => ''],
  ])('draws, saves and restores with %s', (options, shift) => {
    const frame = options.includes('count') ? 0 : 1
    const x = options.includes('preshift') ? 31 : 30
    const { memory } = runMain(
      hero(options),
      'hero',
      `static unsigned char buffer[HERO_BUFFER_BYTES];
      hero_draw(AT(${at(x, 29)}), ${frame}${shift(x)});
      hero_save(AT(${at(x + 4, 31)}), buffer, 0${shift(x)});
      hero_draw(AT(${at(x + 4, 31)}), 0${shift(x)});
      hero_restore(AT(${at(x + 4, 31)}), buffer, 0${shift(x)});`,
    )
    expect(screenOf(memory)).toBe(drawn([[frame, x, 29]]))
  })

  test('uploads', () => {
    const z80 = runMain(
      coin('stack'),
      'coin',
      'coin_upload(coin_full_0, AT(0x4300)); coin_upload(coin_0_to_1, AT(0x4300));',
    )
    expect(spriteThree(z80)).toBe(pensOf(1))
  })
})

test('a routine that was not compiled in is refused', () => {
  expect(() => exported(hero(''), 'hero.asm', '--routines', 'draw,erase')).toThrow('Import it with erase')
})
