/** The hooks that Rollup, Rolldown and Vite share. */
import { projectName } from '../core/context.ts'
import { splitSpecifier } from '../core/options/specifier.ts'
import { dirname, resolve } from '../core/paths.ts'
import { restoreExports } from '../project/exports/configured.ts'
import { isSpriteImport, MAYBE_SPRITE, spriteId } from '../project/id.ts'
import type { ModuleOptions } from '../project/module-text.ts'
import { isRelative, realPathOf } from '../project/paths.ts'
import type { InputPaths, SharedWork } from '../project/reads.ts'
import type { Store } from '../project/store.ts'
import { createResolver, type Resolve } from '../project/types/resolve.ts'
import { SpriteError } from '../runtime/error.ts'
import { loadModule, startBuild, type Bundler } from './build.ts'
import { createSentinel, type Sentinel } from './sentinel.ts'
import { addSharedModule, SHARED_MODULE, sharedModuleCode } from './shared-modules.ts'

/** The part of a plugin context that all three have. */
export interface HookContext {
  meta: { watchMode: boolean }
  /** Only Vite has it. */
  environment?: { config: { consumer: string; isWorker?: boolean } }
  warn(message: string): void
  addWatchFile(path: string): void
  resolve(path: string, importer?: string): Promise<{ id: string } | null>
}

/** Without the type, Rolldown goes by the id's ending. The empty map spares Vite from making one up. */
export interface LoadedModule {
  code: string
  moduleType: 'js'
  map: { mappings: '' }
}

interface FilteredHook<Handler> {
  /** Other picture plugins answer for any query, and may be listed before this one. */
  order: 'pre'
  filter: { id: RegExp[] }
  handler: Handler
}

export interface RollupHooks {
  buildStart: (this: HookContext) => Promise<void>
  resolveId: FilteredHook<(this: HookContext, id: string, importer?: string) => Promise<string | undefined>>
  load: FilteredHook<(this: HookContext, id: string) => Promise<LoadedModule | undefined>>
  writeBundle: () => Promise<void>
  closeWatcher: () => void
}

export function rollupHooks(
  getStore: () => Store,
  moduleOptionsFor?: (id: string, context: HookContext) => ModuleOptions,
): RollupHooks {
  let sentinel: Sentinel | undefined
  let watchedWork = new Set<SharedWork>()
  /** It has met most imports already, for the types. A dev server has no build, and so none. */
  let resolverOfBuild: Resolve | undefined
  /** By id, the store's entry for each sprite at the time when a worker loaded it. */
  const spritesInWorkers = new Map<string, object | undefined>()

  function bundlerOf(context: HookContext): Bundler {
    // Vite builds a worker apart, and again only for a change to a file that the worker itself watches.
    const isWorker = context.environment?.config.isWorker
    function watch({ files }: InputPaths): void {
      for (const path of files) context.addWatchFile(path)
      if (!isWorker || !sentinel) return
      const configFiles = getStore().configResult?.reads.files ?? []
      for (const path of [sentinel.path, ...configFiles]) context.addWatchFile(path)
    }
    return {
      warn: (message) => context.warn(message),
      // A worker's build is never in watch mode itself, but the sentinel tells that the main one is.
      watch: sentinel ? watch : undefined,
      watchedWork: isWorker ? undefined : watchedWork,
      sentinel,
    }
  }

  function buildStart(this: HookContext): Promise<void> {
    const store = getStore()
    watchedWork = new Set()
    resolverOfBuild = createResolver(store.project.root, bundlerResolver(this))
    if (this.meta.watchMode) {
      sentinel ??= createSentinel(store)
      this.addWatchFile(sentinel.path)
    }
    return startBuild(store, bundlerOf(this), resolverOfBuild)
  }

  async function resolveId(
    this: HookContext,
    specifier: string,
    importer?: string,
  ): Promise<string | undefined> {
    if (SHARED_MODULE.test(specifier)) return specifier
    const { root, config } = getStore().project
    if (!isSpriteImport(specifier, config)) return undefined
    const [path, query] = splitSpecifier(specifier)
    const importerFile = importer ? splitSpecifier(importer)[0] : resolve(root, 'index.html')

    const askBundler = bundlerResolver(this)
    const resolver = resolverOfBuild ?? createResolver(root, askBundler)
    // A virtual importer has no folder, but its plugin may know the way.
    const file = (await resolver(path, importerFile)) ?? (await askBundler(path, importer ?? importerFile))
    if (file) return spriteId(file, query)

    // Creating the missing file then starts a new build.
    if (this.meta.watchMode && isRelative(path)) this.addWatchFile(resolve(dirname(importerFile), path))
    throw missingFileError(path, importer && projectName(root, importer))
  }

  async function load(this: HookContext, id: string): Promise<LoadedModule | undefined> {
    const sharedCode = sharedModuleCode(id)
    if (sharedCode) return asModule(sharedCode)
    const store = getStore()
    if (!isSpriteImport(id, store.project.config)) return undefined
    const options = { ...moduleOptionsFor?.(id, this), shareCode: addSharedModule }
    const code = await loadModule(store, id, bundlerOf(this), options)
    if (this.environment?.config.isWorker) spritesInWorkers.set(id, store.spriteResults.get(id))
    return asModule(code)
  }

  /** Vite keeps a worker from build to build, even if it has missed a save of one of the worker's pictures. */
  function rebuildStaleWorkers(): void {
    for (const [id, entry] of spritesInWorkers) {
      if (getStore().spriteResults.get(id) === entry) continue
      // Once is enough, and the worker may no longer import it.
      spritesInWorkers.delete(id)
      sentinel?.touchSoon()
    }
  }

  const filter = { id: [MAYBE_SPRITE, SHARED_MODULE] }
  return {
    buildStart,
    resolveId: { order: 'pre', filter, handler: resolveId },
    load: { order: 'pre', filter, handler: load },
    writeBundle() {
      rebuildStaleWorkers()
      return restoreExports(getStore())
    },
    closeWatcher() {
      sentinel?.close()
      sentinel = undefined
    },
  }
}

export function asModule(code: string): LoadedModule {
  return { code, moduleType: 'js', map: { mappings: '' } }
}

/** Asks the bundler and its other plugins, which know the project's aliases. */
export function bundlerResolver(context: Pick<HookContext, 'resolve'>): Resolve {
  return async (path, importer) => {
    const resolved = await context.resolve(path, importer)
    if (!resolved) return undefined
    const [file] = splitSpecifier(resolved.id)
    return realPathOf(file)
  }
}

function missingFileError(path: string, importer?: string): SpriteError {
  const subject = importer ? `${path}, which ${importer} imports,` : path
  const cure = path.startsWith('/')
    ? 'Check the path. A file in public/ cannot be imported: move it beside the code.'
    : 'Check the path.'
  return new SpriteError(`${subject} does not exist. ${cure}`)
}
