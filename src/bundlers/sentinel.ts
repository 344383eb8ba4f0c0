/**
 * A temporary file that a bundler watches, so that we can start a build when it would not.
 *
 * Bundlers watch a folder with all that is below it, so one that holds their output builds for ever. Some miss a
 * config file that comes and goes, and some miss a save that is made during a build. So we poll every input.
 */
import { mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { followInputs } from '../project/changed-inputs.ts'
import { hasChanges, type Store, type StoreChanges } from '../project/store.ts'
import { createWatcher } from '../project/watcher.ts'

/** webpack takes a file that is as new as the build for a change, so the sentinel starts out old. */
const LONG_AGO = new Date('2001-01-01')

/** A bundler that has seen a save by itself starts to build well within this time. */
const FIRST_REMINDER_MS = 1000
/** The pauses grow, so that a bundler which waits for changes to stop does get to build. */
const REMINDER_GROWTH = 1.5

export interface Sentinel {
  path: string
  /** Refreshes the store at the start of a build. A refresh that the sentinel does not see could hide a change. */
  refreshForBuild(): Promise<void>
  /** Has all that depends on the sentinel built again, once the bundler's watcher has had time to get ready. */
  touchSoon(): void
  close(): void
}

export function createSentinel(store: Store): Sentinel {
  const folder = mkdtempSync(join(tmpdir(), 'retro-sprite-watch-'))
  const path = join(folder, 'sentinel')
  writeFileSync(path, '')
  utimesSync(path, LONG_AGO, LONG_AGO)

  const watcher = createWatcher(store, tellBundler)
  let polling: Promise<void> | undefined
  let reminder: NodeJS.Timeout | undefined
  let comingTouch: NodeJS.Timeout | undefined
  let touchCount = 0

  function touch(): void {
    touchCount++
    writeFileSync(path, String(touchCount))
  }

  function touchSoon(): void {
    clearTimeout(comingTouch)
    comingTouch = setTimeout(touch, FIRST_REMINDER_MS).unref()
  }

  /** A watcher that is not ready misses a touch too, so it is repeated until a build starts. */
  function remindAfter(pauseMs: number): void {
    reminder = setTimeout(() => {
      touch()
      remindAfter(pauseMs * REMINDER_GROWTH)
    }, pauseMs).unref()
  }

  function stopReminding(): void {
    clearTimeout(reminder)
    reminder = undefined
  }

  function tellBundler(changes: StoreChanges): void {
    const isFirstRefresh = polling === undefined
    if (isFirstRefresh) return
    // A build that is starting needs this too: webpack keeps each module whose own files have not changed.
    if (changes.configChanged || changes.folderChanged) touch()
    if (hasChanges(changes) && !reminder) remindAfter(FIRST_REMINDER_MS)
  }

  async function refreshForBuild(): Promise<void> {
    await watcher.check()
    stopReminding()
    polling ??= watcher.poll({ selectPaths: followInputs(store) })
  }

  function close(): void {
    watcher.close()
    stopReminding()
    clearTimeout(comingTouch)
    process.off('exit', close)
    rmSync(folder, { recursive: true, force: true })
  }
  process.on('exit', close)

  return { path, refreshForBuild, touchSoon, close }
}
