/** The plugin in esbuild, which resolves a path with a query by itself, and hands the query over as a suffix. */
import { dirname } from 'node:path'
import { isSpriteImport } from '../project/id.ts'
import { PACKAGE_NAME } from '../project/install.ts'
import type { Store } from '../project/store.ts'
import { loadModule, startBuild, type Bundler } from './build.ts'
import { createSentinel } from './sentinel.ts'
import { addSharedModule, SHARED_MODULE, sharedModuleCode } from './shared-modules.ts'

/** An esbuild callback reports by what it returns. */
interface CallbackResult {
  errors: { text: string; detail: unknown }[]
  warnings: { text: string }[]
  watchFiles: string[]
  contents?: string
}

/** The part of esbuild's API that is used, so that its package is not needed for types. */
export interface Esbuild {
  initialOptions: { plugins?: { name: string }[] }
  onStart(callback: () => Promise<Pick<CallbackResult, 'errors' | 'warnings'>>): void
  onResolve(options: { filter: RegExp }, callback: (args: { path: string }) => object): void
  onLoad(
    options: { filter: RegExp; namespace: string },
    callback: (args: { path: string; suffix: string }) => object | Promise<object | undefined>,
  ): void
  onDispose(callback: () => void): void
}

/** The filter cannot see the suffix, and a sprite's file may have any extension. */
const EVERY_PATH = /$/

export function setUpEsbuild(build: Esbuild, store: Store): void {
  // A plugin cannot tell whether esbuild is watching, so there is always a sentinel.
  const sentinel = createSentinel(store)
  build.onDispose(() => sentinel.close())

  const isLastPlugin = build.initialOptions.plugins?.at(-1)?.name === PACKAGE_NAME
  let hasStartFailed = false
  let inputsOfStart: string[] = []

  /** `onStart` cannot watch anything, so it leaves its inputs to the first load that we answer. */
  function takeInputsOfStart(): string[] {
    return inputsOfStart.splice(0)
  }

  build.onStart(async () => {
    const { errors, warnings, watchFiles } = await collectResult(async (bundler) => {
      await startBuild(store, { ...bundler, sentinel })
      return undefined
    })
    inputsOfStart = [sentinel.path, ...watchFiles]
    hasStartFailed = errors.length > 0
    return { errors, warnings }
  })

  build.onLoad({ filter: EVERY_PATH, namespace: 'file' }, async ({ path, suffix }) => {
    const specifier = path + suffix
    if (!isSpriteImport(specifier, store.project.config)) {
      // Any answer, even one without contents, keeps the plugins after this one from loading the file.
      const isHarmless = isLastPlugin || hasStartFailed
      return isHarmless ? { watchFiles: takeInputsOfStart() } : undefined
    }

    const result = await collectResult((bundler) =>
      loadModule(store, specifier, bundler, { shareCode: addSharedModule }),
    )
    return {
      ...result,
      watchFiles: [...takeInputsOfStart(), ...result.watchFiles],
      loader: 'js',
      resolveDir: dirname(path),
    }
  })

  // esbuild prints a module's path in a comment, so the path goes without its null character.
  build.onResolve({ filter: SHARED_MODULE }, ({ path }) => ({ path: path.slice(1), namespace: PACKAGE_NAME }))
  build.onLoad({ filter: EVERY_PATH, namespace: PACKAGE_NAME }, ({ path }) => ({
    contents: sharedModuleCode(`\0${path}`),
    resolveDir: store.project.root,
  }))
}

/** `work` resolves to a module's code, if it makes one. */
async function collectResult(
  work: (bundler: Bundler) => Promise<string | undefined>,
): Promise<CallbackResult> {
  const result: CallbackResult = { errors: [], warnings: [], watchFiles: [] }
  try {
    result.contents = await work({
      warn: (text) => result.warnings.push({ text }),
      watch: ({ files }) => result.watchFiles.push(...files),
    })
  } catch (error) {
    result.errors.push({ text: (error as Error).message, detail: error })
  }
  return result
}
