import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { convert } from '../../../src/index.ts'
import { convertInProject, createProject } from '../../support/project.js'
import { nodeZlib } from '../../../src/project/zlib.ts'
import { png, scratchFolder } from '../../support/pictures.js'

const [BLUE, RED, GREEN, WHITE] = [0x0000ff, 0xff0000, 0x00ff00, 0xffffff]
const solid = (color) => png(2, 1, () => color)

function project() {
  const folder = scratchFolder({ 'a.png': solid(RED), 'b.png': solid(GREEN), 'c.png': solid(WHITE) })
  onTestFinished(folder.remove)
  const load = (name, from = '*.png') =>
    convert(`${name}.png?sprite=cpc&palette=game`, {
      root: folder.root,
      config: { palettes: { game: { from } } },
    })
  return { ...folder, load }
}

test('calls of convert() compute a palette once, side by side or in turn', async () => {
  const { load } = project()
  const inflate = vi.spyOn(nodeZlib, 'inflate')
  onTestFinished(() => inflate.mockRestore())
  await Promise.all([load('a'), load('b')])
  await load('c')
  // Each picture is decoded as a member, and as a sprite.
  expect(inflate).toHaveBeenCalledTimes(6)
})

test('the palette follows its members and the config, but not a change to a sprite', async () => {
  const { root, write, load } = project()
  const colors = async (from) => new Set((await load('a', from)).palette.filter(Boolean))
  const first = await load('a')
  first.palette.fill(BLUE)
  expect(await colors()).toEqual(new Set([RED, GREEN, WHITE]))
  expect(await colors(['a.png', 'b.png'])).toEqual(new Set([RED, GREEN]))
  write('b.png', solid(BLUE))
  expect(await colors()).toEqual(new Set([RED, BLUE, WHITE]))
  write('d.png', solid(GREEN))
  expect(await colors()).toEqual(new Set([RED, BLUE, WHITE, GREEN]))
  rmSync(join(root, 'c.png'))
  expect(await colors()).toEqual(new Set([RED, BLUE, GREEN]))
})

test("a palette's picture is decoded once for all the imports of a project", async () => {
  const { root } = project()
  const shared = createProject(root, {})
  const inflate = vi.spyOn(nodeZlib, 'inflate')
  onTestFinished(() => inflate.mockRestore())
  for (const name of ['a', 'b'])
    await convertInProject(shared, `${name}.png?sprite=cpc&palette=./c.png`, () => {})
  expect(inflate).toHaveBeenCalledTimes(3)
})
