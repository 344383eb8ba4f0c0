/**
 * Each call of `convert()` makes a project of its own. So that a loop over a palette's members does not compute
 * that palette for each of them, work on many files is kept between calls, for as long as they are unchanged.
 */
import { createCache } from '../core/cache.ts'
import type { Context, Files } from '../core/context.ts'
import { resolve } from '../core/paths.ts'
import { disk } from './disk.ts'
import { createReadCheck, recordReads, track, type Reads, type TrackedResult } from './reads.ts'

const KEPT_BYTES = 64 * 2 ** 20
const KEPT_RESULTS = 32

interface KeptWork {
  done: Promise<TrackedResult<unknown>>
  /** Of the files that it read. It is 0 until the work ends. */
  bytes: number
}

const kept = createCache<KeptWork>(KEPT_BYTES, ({ bytes }) => Math.max(bytes, KEPT_BYTES / KEPT_RESULTS))

/** It is only for a context on the plain disk, whose reads no one watches. */
export function keepingSharedWork<T extends Context>(context: T): T {
  const { root, config } = context
  const share: Context['share'] = (key, compute) =>
    context.share(key, () => keptResult(JSON.stringify([resolve(root), config, key]), compute))
  return { ...context, share }
}

async function keptResult<Value>(key: string, compute: (files: Files) => Promise<Value>): Promise<Value> {
  const earlier = kept.get(key)
  const isReused = earlier && (await isReusable(await earlier.done))
  const done = isReused ? earlier.done : track((_warn, reads) => compute(recordReads(disk, reads)))
  // It goes in at once, for the calls that run side by side with this one.
  kept.set(key, { done, bytes: 0 })
  const { value, error, reads } = await done
  kept.set(key, { done, bytes: bytesOf(reads) })
  if (error) throw error
  // A sprite may hold a part of the result, and its owner may change that.
  return (hasManyFiles(reads) ? structuredClone(value) : value) as Value
}

/** Work on one file is redone in about the time that it takes to check it. */
function hasManyFiles({ files }: Reads): boolean {
  return files.size > 1
}

async function isReusable({ reads, error }: TrackedResult<unknown>): Promise<boolean> {
  if (error || !hasManyFiles(reads)) return false
  const checks = await Promise.all(reads.records.map(createReadCheck()))
  return checks.every(Boolean)
}

function bytesOf({ records }: Reads): number {
  return records.reduce((total, { result }) => total + (result instanceof Uint8Array ? result.length : 0), 0)
}
