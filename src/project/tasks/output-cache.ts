/**
 * The outputs of tasks, in memory and under `node_modules/.cache`, with a file for each.
 *
 * A file starts with a checksum of its key and its contents. One that is damaged, or half written by a process
 * that was killed or is still at it, is simply missing. So there are no locks and no temporary files.
 */
import { createHash } from 'node:crypto'
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { createCache, type Cache } from '../../core/cache.ts'
import { join } from '../../core/paths.ts'
import { disk } from '../disk.ts'
import { PACKAGE_NAME } from '../install.ts'
import { withParents } from '../paths.ts'
import { lastingKey } from './keys.ts'

const MAX_MEMORY_BYTES = 32 << 20

/** The oldest files go once the cache is larger than this. */
const MAX_DISK_BYTES = 256 << 20
/** Finding its size means a look at every file, so that is done only when it has grown by this share. */
const GROWTH_PER_TRIM = 1 / 8
/** It has a byte for each block that any process has written since the last trim. */
const TALLY_FILE = 'tally'
/** A larger output is a decoded photograph. It would push out much that is slower to make again. */
const MAX_OUTPUT_BYTES = 2 << 20
/** What even the smallest file takes of a disk. */
const BLOCK_BYTES = 4096

const CHECKSUM_BYTES = 32

const inMemory = createCache<Uint8Array>(MAX_MEMORY_BYTES, (output, key) => output.length + key.length)

/** A project with no `node_modules` in it or above it has only the memory. */
export function openOutputCache(root: string): Cache<string, Uint8Array> {
  const candidates = withParents(root).map((folder) => join(folder, 'node_modules'))
  const modules = candidates.find((path) => disk.kindOf(path) === 'folder')
  if (!modules) return inMemory

  const onDisk = openDiskCache(join(modules, '.cache', PACKAGE_NAME))
  return {
    get: (key) => inMemory.get(key) ?? onDisk.get(lastingKey(key)),
    set(key, output) {
      if (output.length > MAX_OUTPUT_BYTES) return
      inMemory.set(key, output)
      onDisk.set(lastingKey(key), output)
    },
  }
}

/** It never throws. */
export function openDiskCache(folder: string, maxBytes = MAX_DISK_BYTES): Cache<string, Uint8Array> {
  const tally = join(folder, TALLY_FILE)

  function makeRoom(newBytes: number): void {
    mkdirSync(folder, { recursive: true })
    appendFileSync(tally, new Uint8Array(blocksOf(newBytes)))
    if (statSync(tally).size * BLOCK_BYTES < maxBytes * GROWTH_PER_TRIM) return
    rmSync(tally, { force: true })
    trim(folder, maxBytes * (1 - GROWTH_PER_TRIM) - newBytes)
  }

  return {
    get(key) {
      try {
        const file = readFileSync(join(folder, key))
        const output = file.subarray(CHECKSUM_BYTES)
        return checksumOf(key, output).equals(file.subarray(0, CHECKSUM_BYTES)) ? output : undefined
      } catch {
        return undefined
      }
    },
    set(key, output) {
      const path = join(folder, key)
      const file = Buffer.concat([checksumOf(key, output), output])
      try {
        makeRoom(file.length)
        writeFileSync(path, file)
      } catch {
        // Half a file would take the last of a full disk from the user's own files.
        removeIfPossible(path)
      }
    },
  }
}

function checksumOf(key: string, output: Uint8Array): Buffer {
  return createHash('sha256').update(key).update(output).digest()
}

/** Keeps the newest files. */
function trim(folder: string, keptBytes: number): void {
  const files = readdirSync(folder).flatMap((name) => {
    const path = join(folder, name)
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats ? { path, size: stats.size, writtenAt: stats.mtimeMs } : []
  })
  let usedBytes = 0
  for (const { path, size } of files.sort((a, b) => b.writtenAt - a.writtenAt)) {
    usedBytes += blocksOf(size) * BLOCK_BYTES
    if (usedBytes > keptBytes) removeIfPossible(path)
  }
}

function removeIfPossible(path: string): void {
  try {
    rmSync(path, { force: true, recursive: true })
  } catch {
    // A read-only cache only costs time.
  }
}

function blocksOf(bytes: number): number {
  return Math.ceil(bytes / BLOCK_BYTES)
}
