/**
 * A temporary file that a bundler watches in place of the inputs that it watches badly.
 *
 * Bundlers watch a folder with all that is below it, so one that holds their output builds for ever, and some
 * miss a config file that comes and goes. We poll those inputs, and change the sentinel when one has changed.
 */
import { mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { hasChanges, inputsOfStore, type Store } from '../project/store.ts'
import { createWatcher } from '../project/watcher.ts'

/** webpack takes a file that is as new as the build for a change, so the sentinel starts out old. */
const LONG_AGO = new Date('2001-01-01')

export interface Sentinel {
  path: string
  /** Call it once the store has read its config. Later calls do nothing. */
  startPolling(): void
  /** Call it before a build refreshes the store, which would otherwise find a change first and tell no one. */
  check(): Promise<void>
  close(): void
}

export function createSentinel(store: Store): Sentinel {
  const folder = mkdtempSync(join(tmpdir(), 'retro-sprite-watch-'))
  const path = join(folder, 'sentinel')
  writeFileSync(path, '')
  utimesSync(path, LONG_AGO, LONG_AGO)

  let changeCount = 0
  const watcher = createWatcher(store, (changes) => {
    if (!hasChanges(changes)) return
    changeCount++
    writeFileSync(path, String(changeCount))
  })

  let polling: Promise<void> | undefined
  function startPolling(): void {
    polling ??= watcher.poll({ selectPaths: () => badlyWatchedInputs(store) })
  }

  async function check(): Promise<void> {
    if (polling) await watcher.check(badlyWatchedInputs(store))
  }

  function close(): void {
    watcher.close()
    process.off('exit', close)
    rmSync(folder, { recursive: true, force: true })
  }
  process.on('exit', close)

  return { path, startPolling, check, close }
}

/** The config's files, and every folder that was searched. */
function badlyWatchedInputs(store: Store): string[] {
  const { folders } = inputsOfStore(store)
  const configFiles = store.configResult?.reads.files ?? []
  return [...configFiles, ...folders]
}
