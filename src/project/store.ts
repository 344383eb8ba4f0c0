/**
 * The cache of one project: its config, its sprites and its exports, each kept until something that it read has
 * changed. Every bundler and the command work from a store. It never looks at the disk unasked: `refresh`
 * does that, at the start of a build or when the watcher calls it.
 */
import { isDeepStrictEqual } from 'node:util'
import { remember } from '../core/cache.ts'
import type { CoreConfig } from '../core/config.ts'
import { splitSpecifier } from '../core/options/specifier.ts'
import type { Warn } from '../core/context.ts'
import type { Conversion } from '../core/contract.ts'
import { runPipeline } from '../core/pipeline.ts'
import type { RunBatch } from '../core/tasks.ts'
import { configPaths, loadConfig, type LoadedConfig } from './config-file.ts'
import { disk } from './disk.ts'
import type { Exported } from './exports/index.ts'
import { spriteId } from './id.ts'
import { createProgress } from './progress.ts'
import { contextOf, createProject, isCurrent, refreshSharedWork, type Project } from './project.ts'
import {
  createReadCheck,
  createReads,
  inputsOf,
  recordReads,
  track,
  type InputPaths,
  type ReadCheck,
  type Reads,
  type SharedWork,
  type TrackedResult,
} from './reads.ts'
import { progressLine } from './terminal.ts'

export interface StoredSprite extends Pick<Conversion, 'sprite' | 'level'> {
  /** Only in a store that `keepsConversions`. */
  conversion?: Conversion
  /** Its code has not been compiled, so it is good only for its type. */
  isOutline: boolean
}

export type SpriteResult = TrackedResult<StoredSprite>

interface SpriteEntry {
  /** They grow while the conversion runs. A refresh checks those so far, and so never waits for slow work. */
  reads: Reads
  result: Promise<SpriteResult>
  /** By then, it has read all that it will. */
  startsCompiling: Promise<void>
}

export interface Store {
  /** It is replaced when the config changes. */
  project: Project
  /** The plugin's argument, which is laid over the config file. */
  inlineConfig: CoreConfig
  /** The studio shows whole conversions. They are many times the size of their sprites. */
  keepsConversions?: boolean
  /** The last loading of the config. While it has an error, so does every sprite. */
  configResult?: TrackedResult<LoadedConfig>
  /** By module id. */
  spriteResults: Map<string, SpriteEntry>
  /** The last writing of the exports. */
  exportsResult?: TrackedResult<Exported>
}

/** What a refresh found to be out of date. The store has forgotten it. */
export interface StoreChanges {
  configChanged: boolean
  /** A search of a folder found other files. Every result may still hold, but it now depends on those. */
  folderChanged: boolean
  staleIds: string[]
  exportsAreStale: boolean
}

/** An empty store. Call `refresh` before the first load, to read the config. */
export function createStore(root: string, inlineConfig: CoreConfig = {}, files = disk): Store {
  const project = { ...createProject(root, inlineConfig, files), progress: createProgress(progressLine) }
  return { project, inlineConfig, spriteResults: new Map() }
}

/** A store with its config read. It rejects if the config has an error. */
export async function openStore(root: string): Promise<Store> {
  const store = createStore(root)
  await refresh(store)
  if (store.configResult?.error) throw store.configResult.error
  return store
}

/** Converts a sprite, unless the store has it. `specifier` is an absolute path and a query in any spelling. */
export async function loadSprite(store: Store, specifier: string): Promise<SpriteResult> {
  const id = spriteId(...splitSpecifier(specifier))
  const entry = remember(store.spriteResults, id, () => startConversion(store, id, 'whole'))
  const result = await entry.result
  const isOutOfDate = store.spriteResults.get(id) !== entry
  if (isOutOfDate) return loadSprite(store, id)
  if (!result.value?.isOutline) return result
  store.spriteResults.delete(id)
  return loadSprite(store, id)
}

/** Like `loadSprite`, but it compiles nothing, and waits for no compiling. */
export async function loadOutline(store: Store, specifier: string): Promise<SpriteResult> {
  const id = spriteId(...splitSpecifier(specifier))
  const entry = remember(store.spriteResults, id, () => startConversion(store, id, 'outline'))
  const result = await Promise.race([entry.result, entry.startsCompiling])
  return result ?? startConversion(store, id, 'outline').result
}

function startConversion(store: Store, id: string, wanted: 'whole' | 'outline'): SpriteEntry {
  let onCompile: () => void
  const startsCompiling = new Promise<void>((resolve) => {
    onCompile = resolve
  })

  async function convert(warn: Warn, reads: Reads): Promise<StoredSprite> {
    if (store.configResult?.error) throw store.configResult.error
    const context = contextOf(store.project, warn, reads)
    let isOutline = false
    const runBatch: RunBatch = async (batch) => {
      const { placeholder } = batch.task
      if (placeholder === undefined) return context.runBatch(batch)
      if (wanted === 'whole') {
        onCompile()
        return context.runBatch(batch)
      }
      isOutline = true
      return batch.inputs.map(() => placeholder)
    }
    const conversion = await runPipeline(id, { ...context, runBatch })
    const { sprite, level } = conversion
    return { sprite, level, isOutline, conversion: store.keepsConversions ? conversion : undefined }
  }

  const reads = createReads()
  return { reads, result: track(convert, reads), startsCompiling }
}

/** Forgets these sprites, and then the shared work that nothing uses any more. */
export function forgetSprites(store: Store, ids: string[]): void {
  for (const id of ids) store.spriteResults.delete(id)
  const { sharedWork } = store.project
  const usedWork = new Set(readsOfStore(store).flatMap(({ shared }) => [...shared]))
  for (const [key, work] of sharedWork) {
    if (!usedWork.has(work)) sharedWork.delete(key)
  }
}

/** Every file and folder that a result in the store depends on. */
export function inputsOfStore(store: Store): InputPaths {
  const listedWork = new Set<SharedWork>()
  const inputs = readsOfStore(store).map((reads) => inputsOf(reads, listedWork))
  return {
    files: [...new Set(inputs.flatMap(({ files }) => files))],
    folders: [...new Set(inputs.flatMap(({ folders }) => folders))],
  }
}

function readsOfStore({ configResult, spriteResults, exportsResult }: Store): Reads[] {
  return [configResult, ...spriteResults.values(), exportsResult].flatMap((each) => each?.reads ?? [])
}

export function hasChanges({ configChanged, staleIds, exportsAreStale }: StoreChanges): boolean {
  return configChanged || staleIds.length > 0 || exportsAreStale
}

/** Forgets what is out of date. It reads every input again, or only `touchedPaths` if they are given. */
export async function refresh(store: Store, touchedPaths?: ReadonlySet<string>): Promise<StoreChanges> {
  const checkRead = createReadCheck(touchedPaths)
  let folderChanged = false
  const isUnchanged: ReadCheck = async (record) => {
    const givesTheSame = await checkRead(record)
    if (!givesTheSame && record.searchKey !== undefined) folderChanged = true
    return givesTheSame
  }

  // A config that fails cannot say which modules it imports, so the cure may lie in any file.
  const shouldRetryConfig = Boolean(store.configResult?.error) && !touchedPaths

  if (shouldRetryConfig || !(await isConfigCurrent(store, isUnchanged))) {
    const before = store.configResult
    const after = await readConfig(store)
    store.configResult = after
    if (!before || !isSameConfig(before, after)) return startOver(store)
  }

  await refreshSharedWork(store.project, isUnchanged)
  const staleIds = await forgetStaleSprites(store, isUnchanged)
  const exportsAreStale = await forgetStaleExports(store, isUnchanged)
  return { configChanged: false, folderChanged, staleIds, exportsAreStale }
}

async function isConfigCurrent({ project, configResult }: Store, isUnchanged: ReadCheck): Promise<boolean> {
  return configResult !== undefined && isCurrent(project, configResult.reads, isUnchanged)
}

function isSameConfig(a: TrackedResult<LoadedConfig>, b: TrackedResult<LoadedConfig>): boolean {
  return a.error?.message === b.error?.message && isDeepStrictEqual(a.value, b.value)
}

function readConfig({ project, inlineConfig, configResult }: Store): Promise<TrackedResult<LoadedConfig>> {
  return track(async (_warn, reads) => {
    // These come first, so that they are watched even if loading fails, and a save meanwhile is not missed.
    recordContents(configPaths(project.root), reads)
    recordContents(configResult?.reads.files ?? [], reads)
    const loaded = await loadConfig(project.root, inlineConfig)
    recordContents(loaded.sources, reads)
    return loaded
  })
}

function recordContents(paths: Iterable<string>, reads: Reads): void {
  const files = recordReads(disk, reads)
  for (const path of paths) {
    try {
      if (!reads.files.has(path)) files.read(path)
    } catch {
      // That the file is missing has been recorded.
    }
  }
}

/** Anything may depend on the config, so a new one empties the store. */
function startOver(store: Store): StoreChanges {
  const { root, config, files, progress } = store.project
  const staleIds = [...store.spriteResults.keys()]
  const exportsAreStale = store.exportsResult !== undefined
  store.project = { ...createProject(root, store.configResult?.value?.config ?? config, files), progress }
  store.spriteResults.clear()
  store.exportsResult = undefined
  return { configChanged: true, folderChanged: false, staleIds, exportsAreStale }
}

async function forgetStaleSprites(store: Store, isUnchanged: ReadCheck): Promise<string[]> {
  const staleIds: string[] = []
  for (const [id, { reads }] of store.spriteResults) {
    if (!(await isCurrent(store.project, reads, isUnchanged))) staleIds.push(id)
  }
  for (const id of staleIds) store.spriteResults.delete(id)
  return staleIds
}

/** Resolves to whether they were stale. */
async function forgetStaleExports(store: Store, isUnchanged: ReadCheck): Promise<boolean> {
  const { project, exportsResult } = store
  if (!exportsResult || (await isCurrent(project, exportsResult.reads, isUnchanged))) return false
  store.exportsResult = undefined
  return true
}
