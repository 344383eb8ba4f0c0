/** The sprites that a dev server has given to its pages, kept up to date with the disk. It knows nothing of Vite. */
import { EventEmitter } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { assetOf } from '../core/pipeline.ts'
import { isCurrent } from './project.ts'
import type { Reads } from './reads.ts'
import {
  forgetSprites,
  hasChanges,
  loadSprite,
  type SpriteResult,
  type Store,
  type StoreChanges,
} from './store.ts'
import { createWatcher, type Watcher } from './watcher.ts'

/** A file that is being saved is briefly empty, partial or gone. An error counts once it has lasted this long. */
const ERROR_DELAY_MS = 400

/** The sprites of one save are published together, but one that takes longer than this follows by itself. */
const SLOW_RELOAD_MS = 300

/** Enough for an atlas, a palette's file or the folder of a series. */
const SMALL_WORK_READS = 4

export interface ServedSpriteEvents {
  /** A served sprite has a new result. `before` is missing on its first load. */
  change: [id: string, result: SpriteResult, before?: SpriteResult]
  /** Something in the store is out of date. The served sprites among it are about to be converted again. */
  stale: []
  /** That has been done, and each has had its `change`, unless it failed or is slow. */
  refresh: [changes: StoreChanges]
}

export interface ServedSprites {
  store: Store
  watcher: Watcher
  /** What is being served, by module id. */
  loaded: ReadonlyMap<string, SpriteResult>
  events: EventEmitter<ServedSpriteEvents>
  load(id: string): Promise<SpriteResult>
  /** Stops serving these sprites and drops their results. It gives those that it could: none that is loading. */
  forget(ids: string[]): string[]
  close(): void
}

export function createServedSprites(store: Store): ServedSprites {
  const loaded = new Map<string, SpriteResult>()
  const events = new EventEmitter<ServedSpriteEvents>()
  const delayedErrors = new Map<string, NodeJS.Timeout>()
  const loadingIds = new Set<string>()

  const watcher = createWatcher(store, async (changes) => {
    if (!hasChanges(changes)) return
    events.emit('stale')
    const reloads = changes.staleIds.filter((id) => loaded.has(id)).map(reload)
    await Promise.race([Promise.all(reloads), sleep(SLOW_RELOAD_MS, undefined, { ref: false })])
    events.emit('refresh', changes)
  })

  function publish(id: string, result: SpriteResult): void {
    const before = loaded.get(id)
    loaded.set(id, result)
    events.emit('change', id, result, before)
  }

  async function reload(id: string): Promise<void> {
    const result = await loadSprite(store, id)
    clearTimeout(delayedErrors.get(id))
    const isForgotten = !loaded.has(id)
    if (isForgotten) return
    if (result.error) delayedErrors.set(id, setTimeout(publish, ERROR_DELAY_MS, id, result).unref())
    else publish(id, result)
  }

  async function load(id: string): Promise<SpriteResult> {
    await watcher.whenIdle()
    loadingIds.add(id)
    // The store may hold a result from before a change whose event has not come yet.
    const { reads } = await loadSprite(store, id)
    for (const each of withSmallSharedWork(reads)) {
      if (!(await isCurrent(store.project, each))) await watcher.check([...each.files, ...each.folders])
    }

    const result = await loadSprite(store, id)
    loadingIds.delete(id)
    if (!loaded.has(id)) publish(id, result)
    return loaded.get(id) ?? result
  }

  function forget(ids: string[]): string[] {
    const idleIds = ids.filter((id) => !loadingIds.has(id))
    for (const id of idleIds) {
      loaded.delete(id)
      clearTimeout(delayedErrors.get(id))
      delayedErrors.delete(id)
    }
    if (idleIds.length > 0) forgetSprites(store, idleIds)
    return idleIds
  }

  function close(): void {
    watcher.close()
    for (const timer of delayedErrors.values()) clearTimeout(timer)
  }

  return { store, watcher, loaded, events, load, forget, close }
}

/** Larger work is left to the watcher, or each member of a palette would read all the others again. */
function withSmallSharedWork(reads: Reads): Reads[] {
  const shared = Array.from(reads.shared, (work) => work.reads)
  return [reads, ...shared.filter(({ records }) => records.length <= SMALL_WORK_READS)]
}

/** Whether a page that shows one result has no need of the other. */
export function isSameSprite(a: SpriteResult, b: SpriteResult): boolean {
  if (a.error || b.error) return false
  return isDeepStrictEqual(assetOf(a.value), assetOf(b.value))
}
