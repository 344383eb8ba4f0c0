/** One run of a Vite dev server: it joins the store, the watcher, the pages, the generated files and the studio. */
import type { ViteDevServer } from 'vite'
import type { CoreConfig } from '../../core/config.ts'
import { splitSpecifier } from '../../core/options/specifier.ts'
import { allowedFiles } from '../../project/allowed-files.ts'
import { followInputs } from '../../project/changed-inputs.ts'
import { spriteId } from '../../project/id.ts'
import { PACKAGE_NAME } from '../../project/install.ts'
import { forwardSlashes, realPathOf } from '../../project/paths.ts'
import { createProgress } from '../../project/progress.ts'
import type { Reads } from '../../project/reads.ts'
import { createServedSprites, isSameSprite, type ServedSprites } from '../../project/served-sprites.ts'
import { createStore, refresh, type SpriteResult, type Store } from '../../project/store.ts'
import { printable } from '../../project/terminal.ts'
import { keepGeneratedFiles } from './generated-files.ts'
import { mountStudio } from './mount-studio.ts'
import { createPages } from './pages.ts'
import { followImports } from './source-imports.ts'
import { sweepUnusedSprites } from './unused-sprites.ts'

export interface DevSession {
  sprites: ServedSprites
  /** Writes the declarations and the exports for the first time. */
  start(): Promise<void>
  load(viteId: string, environmentName: string): Promise<SpriteResult>
  close(): void
}

export async function createDevSession(
  server: ViteDevServer,
  root: string,
  inlineConfig: CoreConfig,
): Promise<DevSession> {
  const { logger } = server.config
  const warn = (message: string): void => logger.warn(`[${PACKAGE_NAME}] ${message}`)
  const closing = new AbortController()
  function logError(error: Error): void {
    if (!closing.signal.aborted) logger.error(`[${PACKAGE_NAME}] ${error.message}`)
  }
  const environments = Object.values(server.environments)

  const { scanner, resolver, isAllowed, findSprites } = followImports(server, root)
  const store = createStore(root, inlineConfig, allowedFiles(isAllowed))
  store.keepsConversions = true
  const show = (text: string): void => logger.info(`[${PACKAGE_NAME}] ${printable(text)}`)
  store.project.progress = createProgress({ show }, { signal: closing.signal, isServing: true })
  await refresh(store)

  const sprites = createServedSprites(store)
  const pages = createPages(environments, logError)
  const sweeper = sweepUnusedSprites(sprites, pages)
  const findImports = async (): Promise<void> =>
    sweeper.setSourceImports(await findSprites(store.project.config))
  const watch = watchOutsideRoot(server, store, isAllowed)
  const generatedFiles = keepGeneratedFiles({
    sprites,
    scanner,
    resolver,
    findImports,
    watch,
    warn,
    logError,
  })
  const closeStudio = mountStudio(server, { sprites, scanner, resolver, watch, isAllowed })

  server.watcher.on('all', (kind, path) => {
    const event = { path: forwardSlashes(path), wasAddedOrRemoved: kind !== 'change' }
    scanner.forget(event.path)
    generatedFiles.notify(event)
    sprites.watcher.notify(event)
  })

  // Vite's watcher is the quick way to hear of a save, and polling is the sure one.
  if (server.config.server.watch !== null) void sprites.watcher.poll({ selectPaths: followInputs(store) })

  sprites.events.on('stale', pages.startSave)
  sprites.events.on('refresh', pages.endSave)
  sprites.events.on('change', (id, result, before) => {
    watch(result.reads)
    const newWarnings = result.warnings.filter((message) => !before?.warnings.includes(message))
    for (const message of newWarnings) warn(message)
    if (before && !isSameSprite(result, before)) pages.update(id, result.error)
  })

  let lastConfig = store.project.config
  sprites.events.on('refresh', ({ configChanged }) => {
    if (configChanged) pages.reloadForNewSprites(lastConfig, store.project.config)
    lastConfig = store.project.config
  })

  /** Slow work stops, or it would keep the process alive and could write over a restarted server's files. */
  function stopWork(): void {
    sprites.close()
    generatedFiles.close()
    // Vite does not log an error that has this code.
    closing.abort(Object.assign(new Error('the dev server has closed'), { code: 'ERR_CLOSED_SERVER' }))
  }
  // Vite waits for the loads that are under way before it calls `close`.
  server.httpServer?.once('close', stopWork)

  return {
    sprites,
    start: generatedFiles.start,
    async load(viteId, environmentName) {
      const id = spriteId(...splitSpecifier(viteId))
      const result = await sprites.load(id)
      pages.noteServed(id, viteId, server.environments[environmentName], result.error)
      return result
    },
    close() {
      stopWork()
      sweeper.close()
      closeStudio()
    },
  }
}

/** Vite watches only its own root. This gives a function that has it watch the inputs that are elsewhere. */
function watchOutsideRoot(
  server: ViteDevServer,
  store: Store,
  isAllowed: (path: string) => boolean,
): (reads: Reads) => void {
  const watchedPaths = new Set<string>()
  const handledReads = new WeakSet<Reads>()
  const isInRoot = (path: string): boolean => `${path}/`.startsWith(`${server.config.root}/`)

  function watch(reads: Reads): void {
    for (const work of reads.shared) watch(work.reads)
    if (handledReads.has(reads)) return
    handledReads.add(reads)

    // The config is the project's own code. A sprite's paths may come from a request.
    const isTrusted = reads === store.configResult?.reads
    for (const path of [...reads.files, ...reads.folders]) {
      if (watchedPaths.has(path) || isInRoot(path)) continue
      if (!isTrusted && !isAllowed(realPathOf(path) ?? path)) continue
      watchedPaths.add(path)
      server.watcher.add(path)
    }
  }
  return watch
}
