/** Slow work on Node: the threads, and what does not wait for them. */
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { deserialize } from 'node:v8'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { convert as convertInBrowser } from '../../../src/browser.ts'
import { convert } from '../../../src/index.ts'
import { uploadTask } from '../../../src/machines/amstrad/cpcplus/compiled.ts'
import { spriteId } from '../../../src/project/id.ts'
import { createServedSprites } from '../../../src/project/served-sprites.ts'
import { loadSprite, openStore } from '../../../src/project/store.ts'
import { runOnThread } from '../../../src/project/tasks/threads.ts'
import { writeTypes } from '../../../src/project/types/index.ts'
import { exportProject } from '../../support/export.js'
import { png, seededRandom } from '../../support/pictures.js'
import { CACHE, filesUnder, folderOf } from '../../support/tasks.js'
import { unpack } from '../../support/unpack.js'

/** Each seed gives frames that no other test has left in memory. */
function sheet(frames, seed) {
  const random = seededRandom(seed)
  return png(16 * frames, 16, () => [0, 0xff0000, 0xffff00, null][random(4)])
}

describe('threads', () => {
  test.each(['cpc&mode=0&erase', 'cpcplus&delta=false', 'bbc&mode=1&preshift'])(
    "give a browser's bytes for sprite=%s",
    async (query) => {
      const files = { 'a.png': sheet(24, 1) }
      const specifier = `a.png?sprite=${query}&frame=16x16&compiled`
      const sprite = await convert(specifier, { root: folderOf(files).root })
      expect(sprite).toEqual(await convertInBrowser(specifier, { files }))
      const { hasThreads } = await import('../../../src/project/tasks/threads.ts')
      expect(hasThreads()).toBe(true)
    },
  )

  test('pack streams that unpack to the sprite, and the cache keeps them', async () => {
    const project = exportProject({ 'a.png': sheet(250, 7), 'node_modules/.keep': '' })
    const from = 'a.png?sprite=cpc&mode=0&frame=2000x16'
    await project.run({ from, out: 'a.bin', split: true }, { from, out: 'a.zx0', split: true })
    for (const frame of [0, 1]) {
      const unpacked = unpack.zx0(project.bytes(`a_${frame}.zx0`))
      expect(Buffer.from(unpacked)).toEqual(project.bytes(`a_${frame}.bin`))
    }
    expect(filesUnder(project.path(CACHE))).toHaveLength(2)
  })

  test("choose a browser's pens for a picture of many colors", async () => {
    const files = { 'a.png': png(64, 64, (x, y) => ((x & 60) << 18) | ((y & 56) << 10) | 0x30) }
    const { root } = folderOf({ ...files, 'node_modules/.keep': '' })
    const options = { root, files, onWarn() {} }
    expect(await convert('a.png?sprite=cpc', options)).toEqual(
      await convertInBrowser('a.png?sprite=cpc', options),
    )
    expect(filesUnder(join(root, CACHE))).toHaveLength(1)
  })

  test('are replaced after a failure', async () => {
    const input = { after: new Uint8Array(256).fill(3), stack: false }
    await expect(runOnThread({ ...uploadTask, name: 'no such task' }, input)).rejects.toThrow(
      'is not a function',
    )
    expect(deserialize(await runOnThread(uploadTask, input))).toEqual(uploadTask.run(input))
  })
})

describe('nothing waits for compiling', () => {
  const SLOW = 'slow.png?sprite=cpc&mode=0&frame=16x16&compiled'
  const QUICK = 'quick.png?sprite=cpc'

  test('types compile nothing, and an import then gets the real code', async () => {
    const pictures = { 'slow.png': sheet(2, 2) }
    const files = { ...pictures, 'main.js': `import './${SLOW}'`, 'node_modules/.keep': '' }
    const { root } = folderOf(files)
    const store = await openStore(root)
    const { file } = await writeTypes(store, { warn: expect.unreachable })
    expect(readFileSync(file, 'utf8')).toContain('encoding: "compiled"; width: 16; height: 16; frameCount: 2')
    expect(existsSync(join(root, CACHE))).toBe(false)

    const { value } = await loadSprite(store, `${root}/${SLOW}`)
    expect(value.sprite.data).toEqual((await convertInBrowser(SLOW, { files: pictures })).data)
    expect(filesUnder(join(root, CACHE))).toHaveLength(2)
  })

  test('a save shows while another sprite compiles, which then has its own last save', async () => {
    const { root, write } = folderOf({ 'slow.png': sheet(20, 3), 'quick.png': sheet(1, 4) })
    const sprites = createServedSprites(await openStore(root))
    onTestFinished(() => sprites.close())
    const changes = []
    sprites.events.on('change', (_, { value: { sprite } }) => changes.push([sprite.name, sprite.width]))
    await sprites.load(spriteId(...`${root}/${QUICK}`.split('?')))
    const slow = sprites.load(spriteId(...`${root}/${SLOW}`.split('?')))
    await vi.waitUntil(() => [...sprites.store.spriteResults.values()][1]?.reads.files.size > 0, {
      interval: 1,
    })

    write('quick.png', sheet(2, 4))
    write('slow.png', sheet(3, 5))
    await sprites.watcher.check()
    expect(changes).toEqual([
      ['quick.png', 16],
      ['quick.png', 32],
    ])
    expect((await slow).value.sprite.frames).toHaveLength(3)
  })

  test('an export stops once its code is too large for a Z80', async () => {
    const project = exportProject({ 'a.png': sheet(400, 6), 'node_modules/.keep': '' })
    const from = 'a.png?sprite=cpc&mode=2&frame=16x16&compiled&preshift&erase'
    await expect(project.run({ from, out: 'a.asm' })).rejects.toThrow(
      'a.png: it is over 65,535 bytes of code',
    )
    expect(filesUnder(project.path(CACHE)).length).toBeLessThan(400)
  })
})
