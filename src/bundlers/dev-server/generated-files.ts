/** Rewrites the declarations and the exports while a dev server runs. */
import { setTimeout as sleep } from 'node:timers/promises'
import { basename } from '../../core/paths.ts'
import { createDebounce } from '../../project/debounce.ts'
import { syncExports } from '../../project/exports/configured.ts'
import type { Reads, TrackedResult } from '../../project/reads.ts'
import type { ServedSprites } from '../../project/served-sprites.ts'
import { syncTypes } from '../../project/types/index.ts'
import type { Resolve } from '../../project/types/resolve.ts'
import { isSource, type ImportScanner } from '../../project/types/scan.ts'
import type { FileEvent } from '../../project/watcher.ts'

/** Long enough for the page to get its pixels first, and for a save to finish. */
const WRITE_DELAY_MS = 120

/**
 * Tools that start with the server should find a small project's files, and a large one must not keep it from
 * listening. The wait is in processor time, so that a small project has its files on a busy computer too.
 */
const START_WAIT_CPU_MS = 400
const MAX_START_WAIT_MS = 2000
const START_POLL_MS = 10

/** The files that say where an alias or a package leads. */
const RESOLVER_CONFIG = /^[jt]sconfig|^package\.json/

export interface GeneratedFilesHost {
  sprites: ServedSprites
  scanner: ImportScanner
  /** Makes a new resolver. */
  resolver: () => Resolve
  /** Called before the declarations are written, whenever the sources' imports may have changed. */
  findImports: () => Promise<void>
  watch: (reads: Reads) => void
  warn: (message: string) => void
  logError: (error: Error) => void
}

export interface GeneratedFiles {
  /** Writes for the first time, but resolves after a moment at the latest. Errors are logged. */
  start: () => Promise<void>
  notify(event: FileEvent): void
  close(): void
}

export function keepGeneratedFiles(host: GeneratedFilesHost): GeneratedFiles {
  const { store, events } = host.sprites
  // These three keep the terminal from getting the same message on every save.
  const reportedResults = new WeakSet<TrackedResult<unknown>>()
  let lastTypeWarnings = new Set<string>()
  let lastErrorMessage: string | undefined

  let typesAreStale = true
  let lastTypesWrite = Promise.resolve()
  let lastExportsWrite = Promise.resolve()
  let isClosed = false

  function report(result: TrackedResult<unknown> | undefined): void {
    if (!result || reportedResults.has(result)) return
    reportedResults.add(result)
    host.watch(result.reads)
    for (const message of result.warnings) host.warn(message)
    if (result.error && result.error.message !== lastErrorMessage) host.logError(result.error)
    lastErrorMessage = result.error?.message
  }

  async function writeDeclarations(): Promise<void> {
    typesAreStale = false
    await host.findImports()
    const warnings = new Set<string>()
    await syncTypes(store, {
      scanner: host.scanner,
      resolver: host.resolver(),
      warn: (message) => warnings.add(message),
    })
    for (const message of warnings) {
      if (!lastTypeWarnings.has(message)) host.warn(message)
    }
    lastTypeWarnings = warnings

    // A sprite that no page has loaded has a type too, which must follow its picture.
    for (const { result } of store.spriteResults.values()) void result.then(({ reads }) => host.watch(reads))
  }

  async function writeTypesNow(): Promise<void> {
    if (isClosed) return
    report(store.configResult)
    if (typesAreStale && !store.configResult?.error) await writeDeclarations()
  }

  async function writeExportsNow(): Promise<void> {
    if (!isClosed && !store.configResult?.error) report(await syncExports(store))
  }

  /** Exports wait for the types, which find the files that they may not replace. Types never wait for exports. */
  function write(): Promise<void> {
    lastTypesWrite = lastTypesWrite.then(writeTypesNow).catch(host.logError)
    lastExportsWrite = Promise.all([lastTypesWrite, lastExportsWrite])
      .then(writeExportsNow)
      .catch(host.logError)
    return lastExportsWrite
  }

  const delayedWrite = createDebounce(() => void write(), WRITE_DELAY_MS)
  events.on('refresh', (changes) => {
    if (changes.configChanged || changes.staleIds.length > 0) typesAreStale = true
    delayedWrite.postpone()
  })

  return {
    async start() {
      // The imports decide which files a request may read, so they are known before the first.
      await host.findImports().catch(host.logError)
      await waitBriefly(write())
    },
    notify({ path, wasAddedOrRemoved }) {
      if (wasAddedOrRemoved || isSource(path) || RESOLVER_CONFIG.test(basename(path))) typesAreStale = true
      // Only an input that is still changing puts the write off, or a busy log file could do so for ever.
      delayedWrite.schedule()
    },
    close() {
      isClosed = true
      delayedWrite.cancel()
    },
  }
}

async function waitBriefly(work: Promise<void>): Promise<void> {
  const hasEnded = work.then(() => true)
  const cpuDeadline = cpuMs() + START_WAIT_CPU_MS
  const deadline = performance.now() + MAX_START_WAIT_MS
  while (cpuMs() < cpuDeadline && performance.now() < deadline) {
    if (await Promise.race([hasEnded, sleep(START_POLL_MS, false)])) return
  }
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}
