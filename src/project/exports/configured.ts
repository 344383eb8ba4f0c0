/** The config's `exports`, as a bundler writes them. Most projects have none, so the writer loads on first use. */
import { isCurrent } from '../project.ts'
import { inputsOf, track, type SharedWork, type TrackedResult } from '../reads.ts'
import type { Store } from '../store.ts'
import type { Exported } from './index.ts'

/** Writes the exports, unless nothing that they read has changed. Resolves to nothing if there are none. */
export async function syncExports(store: Store): Promise<TrackedResult<Exported> | undefined> {
  const { project, exportsResult: lastResult } = store
  if (!project.config.exports?.length) return undefined
  // A failure is always tried again, since its cause may be the output, which is not among the reads.
  if (lastResult?.value && (await isCurrent(project, lastResult.reads))) return lastResult

  const { writeExports } = await import('./index.ts')
  const keep = await filesReadBy(store)
  const result = await track((warn, reads) => writeExports(project, warn, reads, { keep }))
  const configIsUnchanged = store.project === project
  if (configIsUnchanged) store.exportsResult = result
  return result
}

/** The files of the config and of every imported sprite. */
async function filesReadBy({ configResult, spriteResults }: Store): Promise<string[]> {
  const sprites = [...spriteResults.values()]
  for (const { result, startsCompiling } of sprites) await Promise.race([result, startsCompiling])
  const listedWork = new Set<SharedWork>()
  const spriteFiles = sprites.flatMap(({ reads }) => inputsOf(reads, listedWork).files)
  return [...(configResult?.reads.files ?? []), ...spriteFiles]
}

/** A bundler may empty its output folder after the build has started, and with it the exports that are there. */
export async function restoreExports({ exportsResult, project }: Store): Promise<void> {
  if (!exportsResult?.value) return
  const { saveFiles } = await import('./index.ts')
  await saveFiles(exportsResult.value.files, project.root)
}
