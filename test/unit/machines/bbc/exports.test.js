import { describe, expect, test } from 'vitest'
import { discImage } from '../../../../src/machines/bbc/boot/dfs.ts'
import { hex } from '../../../support/convert.js'
import { exportProject } from '../../../support/export.js'
import { drawing, png } from '../../../support/pictures.js'
import disc from '../../../vectors/bbc/disc.json'

const COLORS = { k: 0, r: 0xff0000, y: 0xffff00, w: 0xffffff }
const FILES = {
  'ship.png': drawing(['krywww..', 'rrrryyyy'], COLORS),
  'dots.png': drawing(['w...rrrr'], COLORS),
}

test("a disc image equals BeebAsm's", () => {
  const files = disc.files.map(({ name, load, exec, data }) => ({
    name,
    load: parseInt(load, 16),
    exec: parseInt(exec, 16),
    bytes: Buffer.from(data, 'hex'),
  }))
  expect(hex(discImage(disc.title, disc.bootOption, files))).toBe(disc.expected)
})

test('a disc refuses a picture larger than the screen, and warns when it cannot animate', async () => {
  const project = exportProject({ 'big.png': png(320, 200, (x) => (x < 160 ? 0xff : 0xff00)) })
  await expect(project.run({ from: 'big.png?sprite=bbc', out: 'a.ssd' })).rejects.toThrow(
    'the screen has 160x256',
  )
  await project.run({ from: 'big.png?sprite=bbc&mode=2&grid=2x1', out: 'a.ssd' })
  expect(project.warnings).toEqual([expect.stringContaining('shows one frame')])
})

test("an origin may be in any assembler's spelling, but not what a shell leaves of $2000", async () => {
  const project = exportProject(FILES)
  const exportAt = (origin) => project.run({ from: 'ship.png?sprite=bbc', out: 'ship.asm', origin })
  for (const origin of [8192, '8192', '0x2000', '&2000', '#2000', '$2000']) {
    await exportAt(origin)
    expect(project.text('ship.asm')).toContain('ORG &2000')
  }
  for (const origin of ['000', '0x10000']) await expect(exportAt(origin)).rejects.toThrow(/origin.*0xNNNN/)
})

test('assembly is for BeebAsm unless a dialect is given', async () => {
  const project = exportProject(FILES)
  await project.run({ from: 'ship.png?sprite=bbc&palette=0,1,3,15', out: 'ship.asm', origin: '&3000' })
  const text = project.text('ship.asm')
  for (const line of [
    'ORG &3000',
    '\nSHIP_WIDTH_BYTES = 2\n',
    '.ship_0\n    EQUB &35,&CC\n',
    '.ship_palette\n    EQUB &00,&01,&03,&0F\n',
    '.ship_draw\n',
    'sta &FF08,x',
    'lsr a',
  ])
    expect(text).toContain(line)
})

test('--routines names each size, and refuses what a sprite cannot have', async () => {
  const project = exportProject(FILES)
  const run = (query, routines) =>
    project.run({ from: `ship.png?sprite=bbc${query}`, out: 'a.asm', routines })
  const entries = () =>
    project.text('a.asm').match(/(?<=^\.ship_)(draw|xor|replace|save|restore)(_\dx\d)?$/gm)
  await run('', 'replace,erase')
  expect(entries()).toEqual(['replace', 'save', 'restore'])
  await run('&preshift', 'xor')
  expect(entries()).toEqual(['xor_2x2', 'xor_3x2'])
  await run('&preshift&rle', 'draw,xor')
  expect(entries()).toEqual(['draw', 'xor'])
  await expect(run('&rle', 'replace')).rejects.toThrow('needs raw data')
  await expect(run('&compiled', 'erase')).rejects.toThrow('Import it with erase')
})

describe('the merged sprite file', () => {
  const column = (bytes, asn) => [0, 1, 2, 3, 4, 5].map((page) => bytes[page * 256 + asn])

  test.each(['', '&rle', '&compiled&erase', '&header&invertMask', '&preshift'])(
    'has tables by ASN from &2100, then images, then masks, from %j',
    async (query) => {
      const project = exportProject(FILES)
      await project.run({
        from: [`ship.png?sprite=bbc${query}`, 'dots.png?sprite=bbc&frame=4x1'],
        out: 'all.spr',
      })
      const bytes = project.bytes('all.spr')
      expect([0, 1, 2, 3, 4].map((asn) => column(bytes, asn))).toEqual([
        [0, 0, 0, 0, 0, 0],
        [2, 2, 0x00, 0x27, 0x06, 0x27],
        [1, 1, 0x04, 0x27, 0x0a, 0x27],
        [1, 1, 0x05, 0x27, 0x0b, 0x27],
        [0, 0, 0, 0, 0, 0],
      ])
      expect(hex(bytes.subarray(0x600))).toBe(['35cc0ff0', '880f', '00330000', '7700'].join(''))
    },
  )

  test('moves with its origin, and refuses what it cannot hold', async () => {
    const project = exportProject({ ...FILES, 'many.png': png(1024, 1, () => 0) })
    const run = (from, origin) => project.run({ from, out: 'all.spr', origin })
    await run('ship.png?sprite=bbc', '0x30ff')
    expect(column(project.bytes('all.spr'), 1)).toEqual([2, 2, 0xff, 0x36, 0x03, 0x37])
    await expect(run('ship.png?sprite=bbc', 0xfa00)).rejects.toThrow('past &FFFF')
    await expect(run('many.png?sprite=bbc&frame=4x1')).rejects.toThrow('255 frames, not 256')
    await expect(run(['ship.png?sprite=bbc', 'dots.png?sprite=bbc&order=cell'])).rejects.toThrow(
      'differ in mode or order',
    )
  })
})
