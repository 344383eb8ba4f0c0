/** The cache of slow work. These tests reload the modules, which gives a second SpriteError, so they stand apart. */
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { hashCode, keyOf } from '../../../src/project/tasks/keys.ts'
import { openDiskCache } from '../../../src/project/tasks/output-cache.ts'
import { CACHE, doubling, filesUnder, folderOf } from '../../support/tasks.js'

/** The batch runner as a new process has it, with nothing in memory. */
async function freshRunner() {
  vi.resetModules()
  return (await import('../../../src/project/tasks/index.ts')).runSlowBatch
}

describe('the cache', () => {
  test('spares a later process the work, and equal inputs too', async () => {
    const { root } = folderOf({ 'node_modules/.keep': '', 'game/.keep': '' })
    const task = doubling()
    const expected = [Uint8Array.of(2), Uint8Array.of(4), Uint8Array.of(2)]
    for (const project of [root, join(root, 'game')]) {
      expect(await (await freshRunner())({ task, inputs: [1, 2, 1] }, project)).toEqual(expected)
    }
    expect(task.run).toHaveBeenCalledTimes(2)
  })

  test.each([
    ['empty', () => ''],
    ['cut short', (bytes) => bytes.subarray(0, -1)],
    ['changed', (bytes) => bytes.fill(9, bytes.length - 1)],
    ["another's", (_, other) => other],
  ])('mends a file that is %s', async (_, damage) => {
    const { root } = folderOf({ 'node_modules/.keep': '' })
    const task = doubling()
    const run = async () => (await freshRunner())({ task, inputs: [1, 2] }, root)
    const outputs = await run()
    const [one, other] = filesUnder(join(root, CACHE))
    writeFileSync(one, damage(readFileSync(one), readFileSync(other)))
    expect(await run()).toEqual(outputs)
    expect(await run()).toEqual(outputs)
    expect(task.run).toHaveBeenCalledTimes(3)
  })

  test.each([
    ['cannot be written', { 'node_modules/.cache': 'a file' }],
    ['has no node_modules to go in', { 'notes.txt': '' }],
  ])('leaves the project as it was if it %s', async (_, files) => {
    const { root } = folderOf(files)
    const before = readdirSync(root, { recursive: true })
    expect(await (await freshRunner())({ task: doubling(), inputs: [3] }, root)).toEqual([Uint8Array.of(6)])
    expect(readdirSync(root, { recursive: true })).toEqual(before)
  })

  test('stays within its bound, whichever process writes, and keeps all that fits well within it', () => {
    const { root } = folderOf()
    const keys = Array.from({ length: 200 }, (_, n) => createHash('md5').update(`${n}`).digest('hex'))
    const open = () => openDiskCache(root, 1 << 20)
    for (const [n, key] of keys.entries()) {
      open().set(key, new Uint8Array(20_000))
      // Files that are written at once share a timestamp.
      utimesSync(join(root, key), n, n)
      const sizes = filesUnder(root).map((path) => statSync(path).size)
      expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(1 << 20)
    }
    for (const key of keys.slice(-40)) expect(open().get(key)).toHaveLength(20_000)
  })

  test('tells inputs apart by what they hold', () => {
    const pool = Uint8Array.of(1, 2, 1, 2)
    expect(keyOf('a', pool.subarray(2))).toBe(keyOf('a', Uint8Array.of(1, 2)))
    const keys = [pool, pool.subarray(2), Infinity, -Infinity, null].map((input) => keyOf('a', input))
    expect(new Set([...keys, keyOf('b', pool)]).size).toBe(6)
  })

  test('has the code in its key', () => {
    const layers = ['runtime', 'core', 'cpu', 'emit', 'machines']
    const { root, write } = folderOf(Object.fromEntries(layers.map((layer) => [`${layer}/in/a.ts`, '1'])))
    const before = hashCode(root)
    write('machines/in/a.ts', '2')
    expect(hashCode(root)).not.toBe(before)
  })
})
