import { expect, onTestFinished, test } from 'vitest'
import { convert } from '../../../../src/index.ts'
import { convertInProject, createProject } from '../../../support/project.js'
import { createReads } from '../../../../src/project/reads.ts'
import { scratchFolder } from '../../../support/pictures.js'
import { indexedPng } from '../../../support/png.js'
import { art, INKS, lettersOf, refusal } from '../../../support/sheets.js'

function project(files, shared) {
  const folder = scratchFolder(files)
  onTestFinished(folder.remove)
  const config = shared && { palettes: { shared }, defaults: { cpc: { palette: 'shared' } } }
  const load = (specifier) => convert(specifier, { root: folder.root, config, onWarn() {} })
  return { ...folder, config, load }
}

const colorsOf = (letters) => Array.from(letters, (letter) => INKS[letter])

test.each([['art/*'], [{ from: './art/**/*.png' }], [{ from: ['art/b.png', 'art/a.png', 'art/*.png'] }]])(
  '%j gives every import one palette, whatever its own cut',
  async (shared) => {
    const { load } = project(
      { 'art/a.png': art('rrgg'), 'art/b.png': art('bbww'), 'art/notes.txt': '' },
      shared,
    )
    for (const specifier of [
      'a.png?sprite=cpc',
      'b.png?sprite=cpc&frame=2x1&count=1',
      'a.png?sprite=cpc&crop=0,0,2,1&rle',
    ]) {
      expect((await load(`art/${specifier}`)).palette).toEqual(colorsOf('kbrgw'))
    }
  },
)

test('members may be cut, keyed and left out', async () => {
  const files = { 'a.png': art('rygym'), 'b.png': art('b'), 'c.png': art('w') }
  const { load } = project(files, { from: ['*.png', 'a.png?frame=1x1&spacing=1&key=ff00ff', '!c.png'] })
  expect((await load('b.png?sprite=cpc')).palette.filter(Boolean)).toEqual(colorsOf('brg'))
})

test('a keyed sprite agrees with an unkeyed one, and lacks the key', async () => {
  const { load } = project({ 'a.png': art('wwmm'), 'b.png': art('rrgg') }, '*.png')
  const [keyed, plain] = [await load('a.png?sprite=cpc&key=ff00ff'), await load('b.png?sprite=cpc')]
  expect(keyed.palette).not.toContain(INKS.m)
  expect(keyed.palette).toEqual(plain.palette.map((color) => (color === INKS.m ? 0 : color)))
})

test('the key is left out where that lets all colors fit', async () => {
  const { load } = project({ 'a.png': art('rgbwm') }, '*.png')
  expect(lettersOf(await load('a.png?sprite=cpc&mode=1&key=ff00ff'))).toEqual(['rgbw.'])
})

test('no color takes a pen that marks transparency', async () => {
  const { load } = project({ 'a.png': art('kkr.') }, '*.png')
  for (const query of ['mask=table', 'transparentPen=1', 'transparentPen=2']) {
    expect(lettersOf(await load(`a.png?sprite=cpc&${query}`))).toEqual(['kkr.'])
  }
})

test('it is computed once, and what it read is noted with it and not with the import', async () => {
  const { root, config } = project({ 'a.png': art('rr'), 'b.png': art('gg') }, '*.png')
  const host = createProject(root, config)
  const reads = createReads()
  await convertInProject(host, 'a.png?sprite=cpc', () => {}, reads)
  await convertInProject(host, 'b.png?sprite=cpc&frame=1x1', () => {})
  expect([...reads.files]).toEqual([`${root}/a.png`])
  expect([...host.sharedWork.values()].map(({ reads }) => [reads.files.size, reads.folders.size])).toEqual([
    [2, 1],
  ])
})

test.each([
  ['nothing/*.png', 'palette=shared: no picture matches nothing/*.png'],
  [{ from: 'gone.png' }, 'gone.png does not exist'],
  [{ from: 'a.png?frme=1x1' }, 'palette=shared: a.png: frme is not an option here. Did you mean frame?'],
])('%j is refused', async (shared, message) => {
  const config = { palettes: { shared } }
  expect(await refusal({ 'a.png': art('r') }, 'a.png?sprite=cpc&palette=shared', { config })).toContain(
    message,
  )
})

test("an indexed file's pen numbers are never read against a computed palette", async () => {
  const files = { 'a.png': indexedPng(2, 1, (x) => x + 1, colorsOf('kwr')) }
  const { load } = project(files, { from: 'a.png' })
  expect(lettersOf(await load('a.png?sprite=ohr&palette=shared'))).toEqual(['wr'])
  await expect(load('a.png?sprite=cpc&match=index')).rejects.toThrow(/computed.*match=index/)
})
