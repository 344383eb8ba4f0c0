/**
 * Records what a piece of work reads from the disk, so that we know what to watch, and can tell later whether
 * its result still holds. Contents are compared, since two quick saves can share a size and a timestamp.
 */
import { isDeepStrictEqual } from 'node:util'
import { remember } from '../core/cache.ts'
import type { Files } from '../core/context.ts'
import { resolve } from '../core/paths.ts'
import { globWithForwardSlashes } from './paths.ts'

/** Each entry is made before the read, so that a missing or damaged input is watched too. */
export interface Reads {
  files: Set<string>
  /** Those that were listed, and those in which a glob could find a new file. */
  folders: Set<string>
  records: RecordedRead[]
  /** The shared work whose result was used. It has reads of its own. */
  shared: Set<SharedWork>
}

/** One read of a file, or one search: a listing of a folder, or a glob. */
export interface RecordedRead {
  /** The file, or the folders that were searched. */
  paths: string[]
  /** Only a search has one. It is the same for equal searches. */
  searchKey?: string
  /** What the read gave, or its error as text. */
  result?: unknown
  readAgain: () => unknown
}

/** Work that many conversions have in common, such as a computed palette. See `Context.share`. */
export interface SharedWork {
  key: string
  compute: (files: Files) => Promise<unknown>
  result: Promise<unknown>
  reads: Reads
  hasEnded: boolean
}

/** The value or the error that a piece of work ended with, and what it read and warned of on the way. */
export type TrackedResult<Value> = { reads: Reads; warnings: string[] } & (
  | { value: Value; error?: undefined }
  | { value?: undefined; error: Error }
)

/** The paths to watch. */
export interface InputPaths {
  files: string[]
  folders: string[]
}

/** Resolves to whether a read would give the same result now. */
export type ReadCheck = (record: RecordedRead) => Promise<boolean>

/** The last segment of a pattern, or all that follows the folders before its first wildcard. */
const AFTER_GLOB_BASE = /[^/]*([*?[{(].*)?$/

export function createReads(): Reads {
  return { files: new Set(), folders: new Set(), records: [], shared: new Set() }
}

/** Never rejects: the reads of work that failed are needed too, since mending one of them may be the cure. */
export async function track<Value>(
  work: (warn: (message: string) => void, reads: Reads) => Promise<Value>,
  reads = createReads(),
): Promise<TrackedResult<Value>> {
  const warnings: string[] = []
  try {
    const value = await work((message) => warnings.push(message), reads)
    return { reads, warnings, value }
  } catch (error) {
    return { reads, warnings, error: error as Error }
  }
}

/** The same files, with every access entered in `reads`. */
export function recordReads(files: Files, reads: Reads): Files {
  function record<Result>(paths: string[], read: () => Result, searchKey?: string): Result {
    const entry: RecordedRead = { paths, searchKey, readAgain: read }
    reads.records.push(entry)
    try {
      const result = read()
      entry.result = result
      return result
    } catch (error) {
      entry.result = String(error)
      throw error
    }
  }

  // The caller gets a copy of each list of names, which it is free to sort.
  return {
    read(path) {
      reads.files.add(path)
      return record([path], () => files.read(path))
    },
    list(folder) {
      reads.folders.add(folder)
      const names = record([folder], () => files.list(folder), folder)
      return [...names]
    },
    kindOf: (path) => files.kindOf(path),
    async glob(patternsAsWritten, folder) {
      const patterns = patternsAsWritten.map(globWithForwardSlashes)
      const bases = globBases(patterns, folder)
      for (const base of bases) reads.folders.add(base)
      const searchKey = JSON.stringify([folder, patterns])
      const matches = await record(bases, () => files.glob(patterns, folder), searchKey)
      return [...matches]
    },
  }
}

/** The folders under which a new file could match. */
function globBases(patterns: readonly string[], folder: string): string[] {
  return patterns
    .filter((pattern) => !pattern.startsWith('!'))
    .map((pattern) => resolve(folder, pattern.replace(AFTER_GLOB_BASE, '')))
}

/**
 * What these reads depend on, shared work included. A palette of 1,000 pictures would be listed again for each
 * of them, so a caller may pass `alreadyListed`: work that is in it is left out, and the rest is added to it.
 */
export function inputsOf(reads: Reads, alreadyListed = new Set<SharedWork>()): InputPaths {
  const newWork = [...reads.shared].filter((work) => !alreadyListed.has(work))
  for (const work of newWork) alreadyListed.add(work)

  const allReads = [reads, ...newWork.map((work) => work.reads)]
  const files = new Set(allReads.flatMap((each) => [...each.files]))
  const folders = new Set(allReads.flatMap((each) => [...each.folders]))
  return { files: [...files], folders: [...folders] }
}

/**
 * A check for one look at the disk, in which equal searches are made only once.
 * Given `touchedPaths`, it trusts every file and folder that is not among them.
 */
export function createReadCheck(touchedPaths?: ReadonlySet<string>): ReadCheck {
  const searches = new Map<string, Promise<unknown>>()
  return async ({ paths, searchKey, result, readAgain }) => {
    if (touchedPaths && !paths.some((path) => touchedPaths.has(path))) return true
    const resultNow =
      searchKey === undefined
        ? valueOrErrorText(readAgain)
        : remember(searches, searchKey, () => valueOrErrorText(readAgain))
    return isDeepStrictEqual(await valueOrErrorText(() => result), await resultNow)
  }
}

/** A failure becomes text, so that two of them can be compared. */
export async function valueOrErrorText(getValue: () => unknown): Promise<unknown> {
  try {
    return await getValue()
  } catch (error) {
    return String(error)
  }
}
