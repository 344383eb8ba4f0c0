/** The plugin in webpack and Rspack, which have one API. A rule of our own leaves plain pictures to the user's. */
import { hash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { normalize as nativePath } from 'node:path'
import { restoreExports } from '../project/exports/configured.ts'
import { isSpriteImport } from '../project/id.ts'
import { CODE_FOLDER, MODULE_EXTENSION, PACKAGE_NAME } from '../project/install.ts'
import type { Store } from '../project/store.ts'
import { loadModule, startBuild, watchReads, type Bundler } from './build.ts'
import { createSentinel, type Sentinel } from './sentinel.ts'
import type { LoaderContext, LoaderOptions } from './webpack-loader.ts'

interface Compilation {
  warnings: { push(error: Error): unknown }
  errors: { push(error: Error): unknown }
  fileDependencies: { add(path: string): unknown }
  missingDependencies: { add(path: string): unknown }
}

/** The part of the API that is used, so that neither package is needed for types. */
export interface WebpackCompiler {
  options: { module: { rules: unknown[] }; cache?: boolean | { type: string } }
  watchMode: boolean
  hooks: {
    beforeCompile: { tapPromise(name: string, callback: () => Promise<void>): void }
    thisCompilation: { tap(name: string, callback: (compilation: Compilation) => void): void }
    afterEmit: { tapPromise(name: string, callback: () => Promise<void>): void }
    watchClose: { tap(name: string, callback: () => void): void }
  }
}

/** What the start of a build has to tell its compilation. */
interface StartReport {
  inputs: string[]
  warnings: string[]
  error?: Error
}

const LOADER = nativePath(`${CODE_FOLDER}/bundlers/webpack-loader${MODULE_EXTENSION}`)

export function setUpWebpack(compiler: WebpackCompiler, store: Store): void {
  let sentinel: Sentinel | undefined
  let startReport: StartReport | undefined
  const rule = spriteRule(store, {
    load(loader) {
      // Rspack restores a module from its cache without asking the rule, and so would miss a change of config.
      const { cache } = compiler.options
      if (typeof cache === 'object' && cache.type === 'persistent') loader.cacheable(false)
      return loadInWebpack(store, loader, sentinel)
    },
  })
  compiler.options.module.rules.push(rule)

  // Modules are built as soon as a compilation exists, so the start comes before it and reports to it later.
  compiler.hooks.beforeCompile.tapPromise(PACKAGE_NAME, async () => {
    if (compiler.watchMode) sentinel ??= createSentinel(store)
    startReport = await startWithoutCompilation(store, sentinel)
  })
  compiler.hooks.thisCompilation.tap(PACKAGE_NAME, (compilation) => {
    if (startReport) reportStart(startReport, compilation)
  })
  compiler.hooks.afterEmit.tapPromise(PACKAGE_NAME, () => restoreExports(store))
  compiler.hooks.watchClose.tap(PACKAGE_NAME, () => {
    sentinel?.close()
    sentinel = undefined
  })
}

async function startWithoutCompilation(store: Store, sentinel?: Sentinel): Promise<StartReport> {
  const report: StartReport = { inputs: sentinel ? [sentinel.path] : [], warnings: [] }
  try {
    await startBuild(store, {
      warn: (message) => report.warnings.push(message),
      watch: ({ files }) => report.inputs.push(...files),
      sentinel,
    })
  } catch (error) {
    report.error = error as Error
  }
  return report
}

function reportStart({ inputs, warnings, error }: StartReport, compilation: Compilation): void {
  for (const path of inputs) {
    const dependencies = existsSync(path) ? compilation.fileDependencies : compilation.missingDependencies
    dependencies.add(nativePath(path))
  }
  for (const message of warnings) compilation.warnings.push(new Error(message))
  if (error) compilation.errors.push(error)
}

function spriteRule(store: Store, options: LoaderOptions): object {
  const isSprite = (query: string): boolean => isSpriteImport(query, store.project.config)
  // A color such as `key=#ff00ff` makes the rest of the query a fragment.
  const conditions = [
    { resourceQuery: isSprite },
    { resourceFragment: (rest: string) => isSprite(`?${rest}`) },
  ]
  // webpack's cache knows a module by `ident`. The config counts as it was loaded, since it may read the
  // environment. That happens after the rule is made, and so `use` is a function.
  function use(): object[] {
    const ident = `${PACKAGE_NAME}-${hash('sha1', JSON.stringify(store.project.config))}`
    return [{ loader: LOADER, options, ident }]
  }
  return { oneOf: conditions.map((condition) => ({ ...condition, type: 'javascript/auto', use })) }
}

function loadInWebpack(store: Store, loader: LoaderContext, sentinel?: Sentinel): Promise<string> {
  const bundler: Bundler = {
    warn: (message) => loader.emitWarning(new Error(message)),
    watch({ files, folders }) {
      for (const path of files) {
        if (existsSync(path)) loader.addDependency(nativePath(path))
        else loader.addMissingDependency(nativePath(path))
      }
      // Without a sentinel, nothing would tell the cache of a new file in a folder.
      if (folders.length > 0 && !sentinel) loader.cacheable(false)
    },
  }
  // A module is built again only for its own dependencies, so each has the config and the sentinel among them.
  if (sentinel) loader.addDependency(sentinel.path)
  if (store.configResult) watchReads(store.configResult.reads, bundler)

  const specifier = loader.resourcePath + loader.resourceQuery + loader.resourceFragment
  // In other modes the output names each module that it imports, and a data URL is as long as its code.
  const shareCode = loader.mode === 'production' ? asDataUrl : undefined
  return loadModule(store, specifier, bundler, { shareCode })
}

/** It needs nothing of the plugin, so it still loads when its importer comes from webpack's cache. */
function asDataUrl(code: string): string {
  return `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`
}
