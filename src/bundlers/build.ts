/** What a build does in any bundler: `startBuild` once, then `loadModule` for each import. */
import { assetOf } from '../core/pipeline.ts'
import { resolve } from '../core/paths.ts'
import { syncExports } from '../project/exports/configured.ts'
import { moduleText, type ModuleOptions } from '../project/module-text.ts'
import { realPathOf } from '../project/paths.ts'
import {
  inputsOf,
  type InputPaths,
  type Reads,
  type SharedWork,
  type TrackedResult,
} from '../project/reads.ts'
import { createStore, loadSprite, refresh, type Store } from '../project/store.ts'
import { progressLine } from '../project/terminal.ts'
import { syncTypes } from '../project/types/index.ts'
import type { Resolve } from '../project/types/resolve.ts'
import type { PluginOptions } from './options.ts'
import type { Sentinel } from './sentinel.ts'

/** What a bundler does for us during one hook. */
export interface Bundler {
  warn: (message: string) => void
  watch?: (inputs: InputPaths) => void
  /** For a bundler that watches for the whole build: the shared work whose inputs it has been told of. */
  watchedWork?: Set<SharedWork>
  /** In watch mode. It stands for the folders, which the bundler is then not to watch. */
  sentinel?: Sentinel
}

export function createPluginStore(
  bundlerRoot = '.',
  { root = '', ...inlineConfig }: PluginOptions = {},
): Store {
  const projectRoot = resolve(bundlerRoot, root)
  // Module ids are real paths, and sprites are named by their path from the root, so the root must be real too.
  return createStore(realPathOf(projectRoot) ?? projectRoot, inlineConfig)
}

/** Catches up with the disk, then writes the declarations and the exports. */
export async function startBuild(store: Store, bundler: Bundler, resolver?: Resolve): Promise<void> {
  if (bundler.sentinel) await bundler.sentinel.refreshForBuild()
  else await refresh(store)
  if (store.configResult) reportResult(store.configResult, bundler)

  await syncTypes(store, { warn: bundler.warn, resolver })
  const exportsResult = await syncExports(store)
  if (exportsResult) reportResult(exportsResult, bundler)
}

/** Resolves to the code of a sprite's module. */
export async function loadModule(
  store: Store,
  id: string,
  bundler: Bundler,
  options?: ModuleOptions,
): Promise<string> {
  const stored = reportResult(await loadSprite(store, id), bundler)
  return moduleText(assetOf(stored), options)
}

export function watchReads(reads: Reads, bundler: Bundler): void {
  bundler.watch?.(inputsOf(reads, bundler.watchedWork))
}

/** Gives the value or throws the error. The inputs are watched first, so that mending one starts a new build. */
function reportResult<Value>(result: TrackedResult<Value>, bundler: Bundler): Value {
  watchReads(result.reads, bundler)
  if (result.warnings.length > 0) progressLine.clear()
  for (const message of result.warnings) bundler.warn(message)
  if (result.error) throw result.error
  return result.value
}
