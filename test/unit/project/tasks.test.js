/** Slow work on Node: the threads, and what does not wait for them. */
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { deserialize } from 'node:v8'
import { encode as encodeJpeg } from 'jpeg-js'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { convert as convertInBrowser } from '../../../src/browser.ts'
import { runPipeline } from '../../../src/core/pipeline.ts'
import { convert } from '../../../src/index.ts'
import { uploadTask } from '../../../src/machines/amstrad/cpcplus/compiled.ts'
import { spriteId } from '../../../src/project/id.ts'
import { createProgress } from '../../../src/project/progress.ts'
import { contextOf, createProject } from '../../../src/project/project.ts'
import { createServedSprites } from '../../../src/project/served-sprites.ts'
import { loadSprite, openStore, refresh } from '../../../src/project/store.ts'
import { runOnThread } from '../../../src/project/tasks/threads.ts'
import { writeTypes } from '../../../src/project/types/index.ts'
import { exportProject } from '../../support/export.js'
import { png } from '../../support/pictures.js'
import { CACHE, filesUnder, folderOf, noisySheet } from '../../support/tasks.js'
import { unpack } from '../../support/unpack.js'

describe('threads', () => {
  test.each(['cpc&mode=0&erase', 'cpcplus&delta=false', 'bbc&mode=1&preshift'])(
    "give a browser's bytes for sprite=%s",
    async (query) => {
      const files = { 'a.png': noisySheet(24, 1) }
      const specifier = `a.png?sprite=${query}&frame=16x16&compiled`
      const sprite = await convert(specifier, { root: folderOf(files).root })
      expect(sprite).toEqual(await convertInBrowser(specifier, { files }))
      const { hasThreads } = await import('../../../src/project/tasks/threads.ts')
      expect(hasThreads()).toBe(true)
    },
  )

  test('pack streams that unpack to the sprite, and the cache keeps them', async () => {
    const project = exportProject({ 'a.png': noisySheet(250, 7), 'node_modules/.keep': '' })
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

  test("decode a large JPEG to a browser's bytes, which the cache does not keep", async () => {
    const data = new Uint8Array(4 * 2100 * 2000).map((_, at) => (at >> 2) % 2100)
    const files = { 'a.jpg': encodeJpeg({ width: 2100, height: 2000, data }).data }
    const { root } = folderOf({ ...files, 'node_modules/.keep': '' })
    const specifier = 'a.jpg?sprite=n64&format=rgba32&resize=64x64'
    const progress = createProgress({ show() {} }, { isServing: true })
    const context = contextOf({ ...createProject(root, {}), progress }, expect.unreachable)
    const runBatch = vi.fn(context.runBatch)
    const { sprite } = await runPipeline(specifier, { ...context, runBatch })
    expect(runBatch).toHaveBeenCalledOnce()
    expect(sprite).toEqual(await convertInBrowser(specifier, { files }))
    expect(existsSync(join(root, CACHE))).toBe(false)
  })

  test('are replaced after a failure', async () => {
    const input = { after: new Uint8Array(256).fill(3), stack: false }
    await expect(runOnThread({ ...uploadTask, name: 'no such task' }, input)).rejects.toThrow(
      'is not a function',
    )
    expect(deserialize(await runOnThread(uploadTask, input))).toEqual(uploadTask.run(input))
  })
})

test("a dither's palette is kept", async () => {
  const files = { 'a.png': png(64, 64, (x, y) => (x << 18) | (y << 10) | 0x40) }
  const { root } = folderOf({ ...files, 'node_modules/.keep': '' })
  const options = { root, files, onWarn() {} }
  for (const colors of [27, 4096]) {
    const specifier = `a.png?sprite=cpc&mode=0&dither=ordered&colors=${colors}`
    expect(await convert(specifier, options)).toEqual(await convertInBrowser(specifier, options))
  }
  expect(filesUnder(join(root, CACHE))).toHaveLength(2)
})

test('a refresh does not wait for shared work, and starts it again if what it has read is changed', async () => {
  const { root, write } = folderOf({ 'a.txt': 'old' })
  const store = await openStore(root)
  const seen = []
  void contextOf(store.project, expect.unreachable).share('endless', (files) => {
    seen.push(String(files.read(`${root}/a.txt`)))
    return new Promise(() => {})
  })
  await refresh(store)
  write('a.txt', 'new')
  await refresh(store)
  expect(seen).toEqual(['old', 'new'])
})

describe('nothing waits for compiling', () => {
  const SLOW = 'slow.png?sprite=cpc&mode=0&frame=16x16&compiled'
  const QUICK = 'quick.png?sprite=cpc'

  test('types compile nothing, and an import then gets the real code', async () => {
    const pictures = { 'slow.png': noisySheet(2, 2) }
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
    const { root, write } = folderOf({ 'slow.png': noisySheet(20, 3), 'quick.png': noisySheet(1, 4) })
    const sprites = createServedSprites(await openStore(root))
    onTestFinished(() => sprites.close())
    const changes = []
    sprites.events.on('change', (_, { value: { sprite } }) => changes.push([sprite.name, sprite.width]))
    await sprites.load(spriteId(...`${root}/${QUICK}`.split('?')))
    const slow = sprites.load(spriteId(...`${root}/${SLOW}`.split('?')))
    await vi.waitUntil(() => [...sprites.store.spriteResults.values()][1]?.reads.files.size > 0, {
      interval: 1,
    })

    write('quick.png', noisySheet(2, 4))
    write('slow.png', noisySheet(3, 5))
    await sprites.watcher.check()
    expect(changes).toEqual([
      ['quick.png', 16],
      ['quick.png', 32],
    ])
    expect((await slow).value.sprite.frames).toHaveLength(3)
  })

  test('an export stops once its code is too large for a Z80', async () => {
    const project = exportProject({ 'a.png': noisySheet(400, 6), 'node_modules/.keep': '' })
    const from = 'a.png?sprite=cpc&mode=2&frame=16x16&compiled&erase'
    await expect(project.run({ from, out: 'a.asm' })).rejects.toThrow(
      'a.png: it is over 65,535 bytes of code',
    )
    expect(filesUnder(project.path(CACHE)).length).toBeLessThan(400)
  })
})
