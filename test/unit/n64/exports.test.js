import { expect, test } from 'vitest'
import { hex, spriteOf } from '../../support/convert.js'
import { exportProject } from '../../support/export.js'
import { noise } from '../../support/n64.js'
import { png } from '../../support/pictures.js'

const picture = png(48, 32, noise(3))

async function exported(query, out) {
  const project = exportProject({ 'a.png': picture })
  await project.run({ from: `a.png?sprite=n64&${query}`, out })
  return project.bytes(out)
}

test('bin holds the data, and tlut the TLUT', async () => {
  const { data, tlut } = await spriteOf(picture, 'sprite=n64&format=ci4')
  expect([hex(await exported('format=ci4', 'a.bin')), hex(await exported('format=ci4', 'a.tlut'))]).toEqual([
    hex(data),
    hex(tlut),
  ])
  await expect(exported('format=i4', 'a.tlut')).rejects.toThrow('no TLUT')
})

test.each(['grid=4x1', 'frame=12x32&names=a,b&anims=go:0-3&dedupe'])(
  'in a .sprite file, %s sets only the slice counts',
  async (cut) => {
    const [uncut, sliced] = [
      await exported('format=ci4', 'a.sprite'),
      await exported(`format=ci4&${cut}`, 'a.sprite'),
    ]
    expect([...uncut.subarray(6, 8)]).toEqual([3, 2])
    uncut.set([4, 1], 6)
    expect(hex(sliced)).toBe(hex(uncut))
  },
)

test('a .sprite file has a whole TLUT, however few colors are used', async () => {
  expect((await exported('format=ci8&crop=0,0,8,1', 'a.sprite')).length).toBe(8 + 8 + 128 + 512)
})

test('what a format cannot hold is an error', async () => {
  await expect(exported('grid=2x1&flip=x', 'a.sprite')).rejects.toThrow('uncut')
  await expect(exported('slice=none', 'a.c')).rejects.toThrow('TMEM')
})
