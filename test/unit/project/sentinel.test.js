/** When a bundler's watch mode is asked for a build. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createSentinel } from '../../../src/bundlers/sentinel.ts'
import { createStore, loadSprite } from '../../../src/project/store.ts'
import { png, scratchFolder } from '../../support/pictures.js'

const dot = (color) => png(2, 1, () => color)
const [RED, BLUE] = [0xff0000, 0x0000ff]

/** A sentinel after a first build of one sprite. Time passes for its reminders only when a test says so. */
async function afterFirstBuild(query, config) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const folder = scratchFolder({ 'walk_1.png': dot(RED) })
  const store = createStore(folder.root, config)
  const sentinel = createSentinel(store)
  onTestFinished(() => {
    sentinel.close()
    folder.remove()
    vi.useRealTimers()
  })
  await sentinel.refreshForBuild()
  await loadSprite(store, `${join(folder.root, 'walk_1.png')}?sprite=cpc&${query}`)
  return {
    sentinel,
    save: (path, contents) => writeFileSync(join(folder.root, path), contents),
    touches: () => Number(readFileSync(sentinel.path, 'utf8')),
  }
}

test('a build that finds only a saved picture asks for no other', async () => {
  const { sentinel, save, touches } = await afterFirstBuild('series')
  save('walk_1.png', dot(BLUE))
  await sentinel.refreshForBuild()
  vi.advanceTimersByTime(60_000)
  expect(touches()).toBe(0)
})

test.each([
  ['a new file of a series', 'series', 'walk_2.png', dot(BLUE)],
  ["a palette's new picture, with no new color", 'palette=all', 'other.png', dot(RED)],
  ['a new config', 'series', 'retro-sprite.config.json', '{ "defaults": { "cpc": { "mode": 1 } } }'],
])('a build that finds %s asks for one more', async (_what, query, path, contents) => {
  const { sentinel, save, touches } = await afterFirstBuild(query, { palettes: { all: { from: '*.png' } } })
  save(path, contents)
  await sentinel.refreshForBuild()
  expect(touches()).toBe(1)
})

test('a save that the bundler has missed is told again and again, until a build starts', async () => {
  const { sentinel, save, touches } = await afterFirstBuild('series')
  save('walk_1.png', dot(BLUE))
  await vi.waitFor(() => expect(vi.getTimerCount()).toBe(1), { timeout: 10_000, interval: 1 })
  vi.advanceTimersToNextTimer()
  vi.advanceTimersToNextTimer()
  const told = touches()
  expect(told).toBeGreaterThanOrEqual(2)

  await sentinel.refreshForBuild()
  vi.advanceTimersByTime(60_000)
  expect(touches()).toBe(told)
})
