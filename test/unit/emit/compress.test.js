/** `compress` and `header`, as exports. test/system/cpu/unpackers.test.js builds and runs the sources. */
import { describe, expect, test } from 'vitest'
import { runInTurn } from '../../../src/core/tasks.ts'
import { packingInfo } from '../../../src/emit/compress/report.ts'
import { exportProject } from '../../support/export.js'
import { png, seededRandom } from '../../support/pictures.js'
import { PACK_VECTORS, unpack } from '../../support/unpack.js'

const COLORS = [0x000000, 0xff0000, 0xffffff, 0x0000ff]
const random = seededRandom(1)
const FILES = {
  'hero.png': png(48, 16, (x, y) => COLORS[((x >> 4) + (y >> 2) + ((x >> 2) & 1)) % 4]),
  'speck.png': png(8, 2, () => COLORS[random(4)]),
}
const HERO = 'hero.png?sprite=cpc&frame=16x16'
const LEVEL = 'hero.png?sprite=cpc&map=4x2'

const plain = (bytes) => Array.from(bytes)
const defined = (text) =>
  Object.fromEntries(
    Array.from(text.matchAll(/^#define (\w+) (\d+)$/gm), ([, name, value]) => [name, +value]),
  )
const arrayIn = (text, name) =>
  text
    .match(new RegExp(` ${name}\\[\\d+\\] = \\{([^}]*)`))[1]
    .match(/0x\w+/g)
    .map(Number)

describe.each(['zx0', 'zx7b'])('%s', (compress) => {
  test.each(['cpc', 'cpcplus', 'bbc', 'n64', 'vb', 'ohr'])(
    'packs the bin and the C of %s',
    async (machine) => {
      const { run, bytes, text } = exportProject(FILES)
      const from = `hero.png?sprite=${machine}&frame=16x16`
      await run(
        { from, out: 'raw.bin' },
        { from, out: 'packed.bin', compress },
        { from, out: 'hero.c', compress },
      )
      expect(plain(unpack[compress](bytes('packed.bin')))).toEqual(plain(bytes('raw.bin')))
      const name = machine === 'vb' ? 'heroTiles' : 'hero'
      expect(arrayIn(text('hero.c'), name)).toEqual(plain(bytes('packed.bin')))
      expect(defined(text('hero.h'))).toMatchObject({
        [`${name.toUpperCase()}_SIZE`]: bytes('raw.bin').length,
        [`${name.toUpperCase()}_PACKED_SIZE`]: bytes('packed.bin').length,
      })
    },
  )

  test('packs each frame alone with split', async () => {
    const { run, bytes, text } = exportProject(FILES)
    const split = { from: HERO, split: true }
    await run(
      { ...split, out: 'raw.bin' },
      { ...split, out: `a.${compress}` },
      { ...split, out: 'a.c', compress },
    )
    const streams = [0, 1, 2].map((frame) => plain(bytes(`a_${frame}.${compress}`)))
    for (const [frame, stream] of streams.entries())
      expect(plain(unpack[compress](stream))).toEqual(plain(bytes(`raw_${frame}.bin`)))
    expect(arrayIn(text('a.c'), 'hero')).toEqual(streams.flat())
    const before = (count) => streams.slice(0, count).flat().length
    const entries = [0, 1, 2].map((frame) => (compress === 'zx0' ? before(frame) : before(frame + 1) - 1))
    expect(arrayIn(text('a.c'), 'hero_packed_offsets')).toEqual(entries)
  })

  test("packs a level's cells", async () => {
    const { run, bytes } = exportProject(FILES)
    await run({ from: LEVEL, out: 'raw.bin' }, { from: LEVEL, out: 'packed.bin', compress })
    expect(bytes('raw.bin')).toHaveLength(12 * 8)
    expect(plain(unpack[compress](bytes('packed.bin')))).toEqual(plain(bytes('raw.bin')))
  })

  test('says so when it gains nothing, and only then', async () => {
    const { run, warnings } = exportProject(FILES)
    await run({ from: HERO, out: 'hero.bin', compress })
    expect(warnings.join()).not.toContain('gains nothing')
    for (const out of ['speck.bin', 'speck.asm']) {
      await run({ from: 'speck.png?sprite=cpc', out, compress })
      expect(warnings.at(-1)).toMatch(new RegExp(`^${out}: packing gains nothing for speck.png`))
    }
  })
})

test('an extension that names the other packer is refused', async () => {
  const { run } = exportProject(FILES)
  await expect(run({ from: HERO, out: 'a.zx0', compress: 'zx7b' })).rejects.toThrow('its extension says zx0')
})

test.each([
  [{}, true],
  [{ style: 'cpctelera' }, true],
  [{ routines: 'none', unpacker: true }, true],
  [{ unpacker: false }, false],
  [{ routines: 'none' }, false],
  [{ tables: false }, false],
  [{ compress: 'zx7b' }, false],
])('with %o, the unpacker comes: %s', async (options, comes) => {
  const { run, text } = exportProject(FILES)
  await run({ from: HERO, out: 'a.asm', compress: 'zx0', ...options })
  expect(text('a.asm').includes('hero_unpack:')).toBe(comes)
})

test('a packed compiled sprite has no routines that jump into it', async () => {
  const { run, text } = exportProject(FILES)
  const entry = { from: `${HERO}&compiled`, out: 'a.asm', compress: 'zx0' }
  await run(entry)
  expect(text('a.asm')).not.toContain('hero_draw')
  await expect(run({ ...entry, routines: 'draw' })).rejects.toThrow('need its code unpacked')
})

describe('header', () => {
  async function constantsOf(entry) {
    const { run, text, bytes } = exportProject(FILES)
    await run({ out: 'art.bin', header: '[name].h', ...entry })
    return { ...defined(text('art.h')), fileBytes: entry.split ? undefined : bytes('art.bin').length }
  }

  test("gives a sprite's sizes", async () => {
    const sizes = { HERO_WIDTH: 16, HERO_HEIGHT: 16, HERO_FRAMES: 3, HERO_WIDTH_BYTES: 8, HERO_SIZE: 384 }
    expect(await constantsOf({ from: HERO })).toMatchObject(sizes)
    expect(await constantsOf({ from: HERO, split: true })).toMatchObject({ ...sizes, HERO_2_SIZE: 128 })
    const packed = await constantsOf({ from: HERO, compress: 'zx0' })
    expect(packed).toMatchObject({ ...sizes, HERO_PACKED_SIZE: packed.fileBytes })
  })

  test("has CPCtelera's names", async () => {
    const sprite = await constantsOf({ from: HERO, style: 'cpctelera', compress: 'zx7b' })
    expect(sprite).toMatchObject({ G_HERO_W: 8, G_HERO_H: 16, G_HERO_SIZE: 384 })
    expect(sprite).toMatchObject({ g_hero_size: 384, g_hero_size_z: sprite.fileBytes })
    const level = await constantsOf({ from: LEVEL, style: 'cpctelera', name: 'cave' })
    expect(level).toMatchObject({ cave_W: 12, cave_H: 8, CAVE_SIZE: 96 })
  })

  test('says where each of several sprites starts', async () => {
    const constants = await constantsOf({ from: [HERO, 'speck.png?sprite=cpc'] })
    expect(constants).toMatchObject({ HERO_OFFSET: 0, SPECK_OFFSET: 384, SPECK_SIZE: 8, ART_SIZE: 392 })
  })

  test("replaces its own files, and not a user's", async () => {
    const { run, text } = exportProject({ ...FILES, 'mine.h': 'int lives;\n' })
    const entry = { from: HERO, out: 'a.zx0', header: 'a.h' }
    await run(entry)
    await run({ ...entry, from: 'hero.png?sprite=cpc' })
    expect(defined(text('a.h')).HERO_WIDTH).toBe(48)
    await expect(run({ ...entry, header: 'mine.h' })).rejects.toThrow('mine.h')
    expect(text('mine.h')).toBe('int lives;\n')
  })
})

describe('the report', () => {
  const reportOn = (data, machine = {}) => packingInfo({ sprite: { data }, machine }, runInTurn)

  test("has both sizes, and the time on the machine's processor", async () => {
    const { data, zx0, zx7b } = PACK_VECTORS.find(({ name }) => name === 'balloon')
    expect(await reportOn(data, { processor: 'z80' })).toEqual([
      { part: 'data', packer: 'zx0', bytes: zx0.length, time: expect.any(Number), unit: 'NOPs' },
      { part: 'data', packer: 'zx7b', bytes: zx7b.length },
    ])
  })

  test('says when packing gains nothing, or would be slow to try', async () => {
    expect((await reportOn(Uint8Array.of(1, 2, 3)))[0]).toMatchObject({ remark: 'gains nothing' })
    expect((await reportOn(new Uint8Array(32 * 1024 + 1)))[0]).toMatchObject({
      remark: 'not tried on over 32 KB',
    })
  })
})
