/** What the tests of slow work share. */
import { readdirSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { png, scratchFolder, seededRandom } from './pictures.js'

export const CACHE = 'node_modules/.cache/unplugin-retro-sprite'

export function folderOf(files) {
  const folder = scratchFolder(files)
  onTestFinished(folder.remove)
  return folder
}

/** The entries of a cache. */
export function filesUnder(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name))
  return paths.filter((path) => statSync(path).isFile() && basename(path) !== 'tally')
}

/** A row of frames of 16x16. Each seed gives frames that no other test has left in memory. */
export function noisySheet(frames, seed) {
  const random = seededRandom(seed)
  return png(16 * frames, 16, () => [0, 0xff0000, 0xffff00, null][random(4)])
}

export const doubling = () => ({
  name: 'doubling',
  activity: 'doubling',
  run: vi.fn((number) => Uint8Array.of(2 * number)),
  estimateMs: () => 1,
})
