/** For webpack and Rspack, which have one API. A rule of our own leaves plain pictures to the user's rules. */
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { extname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { loadModule, startBuild, watchReads, type Host } from './build.ts'
import { machineOf } from './id.ts'
import { PACKAGE_NAME } from './install.ts'
import type { Store } from './store.ts'
import type { LoaderOptions } from './webpack-loader.ts'

type Paths = { add(path: string): unknown }

interface Compilation {
  warnings: { push(error: Error): unknown }
  errors: { push(error: Error): unknown }
  fileDependencies: Paths
  missingDependencies: Paths
  contextDependencies: Paths
}

/** The part of the API that is used, so that neither package is needed for types. */
export interface Compiler {
  options: { module: { rules: unknown[] } }
  hooks: {
    beforeCompile: { tapPromise(name: string, callback: () => Promise<void>): void }
    thisCompilation: { tap(name: string, callback: (compilation: Compilation) => void): void }
  }
}

const LOADER = fileURLToPath(new URL(`webpack-loader${extname(import.meta.url)}`, import.meta.url))

export function setUpWebpack(compiler: Compiler, store: Store): void {
  const options: LoaderOptions = {
    load(loader) {
      const host: Host = {
        warn: (message) => loader.emitWarning(new Error(message)),
        watch: watcher({
          fileDependencies: { add: (path) => loader.addDependency(path) },
          missingDependencies: { add: (path) => loader.addMissingDependency(path) },
          contextDependencies: { add: (path) => loader.addContextDependency(path) },
        }),
      }
      // A module is built again only for its own dependencies.
      if (store.setup) watchReads(store.setup.reads, host)
      return loadModule(store, loader.resourcePath + loader.resourceQuery + loader.resourceFragment, host)
    },
  }
  const isSprite = (query: string): boolean => machineOf(query, store.project.config) !== undefined
  // A color such as `key=#ff00ff` makes the rest of the query a fragment.
  const conditions = [
    { resourceQuery: isSprite },
    { resourceFragment: (rest: string) => isSprite(`?${rest}`) },
  ]
  const use = [{ loader: LOADER, options, ident: `${PACKAGE_NAME}-${fingerprint(store.inline)}` }]
  compiler.options.module.rules.push({
    oneOf: conditions.map((condition) => ({ ...condition, type: 'javascript/auto', use })),
  })

  // Modules are built as soon as a compilation exists, so the start comes before it and reports to it later.
  let pending: ((compilation: Compilation) => unknown)[] = []
  compiler.hooks.beforeCompile.tapPromise(PACKAGE_NAME, async () => {
    pending = []
    await startBuild(store, {
      warn: (message) => pending.push(({ warnings }) => warnings.push(new Error(message))),
      watch: (inputs) => pending.push((compilation) => watcher(compilation)(inputs)),
    }).catch((error: Error) => pending.push(({ errors }) => errors.push(error)))
  })
  compiler.hooks.thisCompilation.tap(PACKAGE_NAME, (compilation) => {
    for (const report of pending) report(compilation)
  })
}

function watcher(into: Omit<Compilation, 'warnings' | 'errors'>): NonNullable<Host['watch']> {
  return ({ files, folders }) => {
    for (const path of files) (existsSync(path) ? into.fileDependencies : into.missingDependencies).add(path)
    for (const path of folders) into.contextDependencies.add(path)
  }
}

/** It becomes part of each module's identity, so that a persistent cache misses when the options change. */
function fingerprint(options: object): string {
  return createHash('sha256').update(JSON.stringify(options)).digest('hex').slice(0, 12)
}
