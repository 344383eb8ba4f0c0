/** esbuild resolves a path with a query by itself, and hands the query over as a suffix. */
import { dirname } from 'node:path'
import { loadModule, startBuild, watchReads, type Host } from './build.ts'
import { machineOf } from './id.ts'
import type { Store } from './store.ts'

interface Report {
  errors: { text: string; detail: unknown }[]
  warnings: { text: string }[]
  watchFiles: string[]
  watchDirs: string[]
}

/** The part of esbuild's API that is used, so that its package is not needed for types. */
export interface Esbuild {
  onStart(callback: () => Promise<Pick<Report, 'errors' | 'warnings'>>): void
  onLoad(
    options: { filter: RegExp; namespace: string },
    callback: (args: { path: string; suffix: string }) => Promise<object | undefined>,
  ): void
}

export function setUpEsbuild(build: Esbuild, store: Store): void {
  /** `onStart` cannot watch anything, so the first load does it. */
  let unwatched: Partial<Report> | undefined

  build.onStart(async () => {
    const { errors, warnings, watchFiles, watchDirs } = await reported((host) => startBuild(store, host))
    unwatched = { watchFiles, watchDirs }
    return { errors, warnings }
  })

  // The filter cannot see the suffix, and a sprite's file may have any extension.
  build.onLoad({ filter: /$/, namespace: 'file' }, async ({ path, suffix }) => {
    if (machineOf(path + suffix, store.project.config) === undefined) {
      const inputs = unwatched
      unwatched = undefined
      return inputs
    }
    let contents: string | undefined
    const report = await reported(async (host) => {
      if (store.setup) watchReads(store.setup.reads, host)
      contents = await loadModule(store, path + suffix, host)
    })
    return { ...report, contents, loader: 'js', resolveDir: dirname(path) }
  })
}

async function reported(work: (host: Host) => Promise<void>): Promise<Report> {
  const report: Report = { errors: [], warnings: [], watchFiles: [], watchDirs: [] }
  await work({
    warn: (text) => report.warnings.push({ text }),
    watch({ files, folders }) {
      report.watchFiles.push(...files)
      report.watchDirs.push(...folders)
    },
  }).catch((error: Error) => report.errors.push({ text: error.message, detail: error }))
  return report
}
