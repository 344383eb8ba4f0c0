/** Exports on disk, for the command and the plugin. */
import type { Context } from '../../core/context.ts'
import { dirname } from '../../core/paths.ts'
import { contextOf, type Project } from '../project.ts'
import { inputsOf, type Reads } from '../reads.ts'
import { SpriteError } from '../../runtime/error.ts'
import { buildExports } from '../../emit/build.ts'
import { commitChanges } from './commit.ts'
import { clearAbandonedDrafts } from './drafts.ts'
import { STANDARD_OUTPUT } from '../../emit/plan.ts'
import type { ExportEntry } from '../../core/config.ts'
import type { BuiltFile } from '../../emit/format.ts'
import { reviewFiles, type Change, type ReviewOptions } from './review.ts'
import { withoutInterruption } from './signals.ts'

export interface ExportOptions {
  /** What to export. They are the config's unless given. */
  entries?: readonly ExportEntry[]
  /** Paths that no export may overwrite, beside those that it reads. */
  keep?: Iterable<string>
  /** Only finds out what would change. */
  check?: boolean
  /** Replaces files that are not earlier exports too. */
  force?: boolean
  /** More files to write with the others, once those are known. */
  extra?: (files: BuiltFile[]) => BuiltFile[]
}

export interface Exported {
  files: BuiltFile[]
  /** The files that differed from those on disk. */
  changes: Change[]
}

/** Converts, and then saves. `reads` is filled in even if that fails. */
export async function writeExports(
  project: Project,
  warn: Context['warn'],
  reads: Reads,
  options: ExportOptions = {},
): Promise<Exported> {
  const { entries = project.config.exports ?? [], keep = [], check, force, extra } = options
  if (entries.some(({ out }) => out === STANDARD_OUTPUT)) {
    throw new SpriteError("the config's exports cannot go to standard output. Give out a path.")
  }
  const context = contextOf(project, warn, reads)
  const files = await buildExports(entries, context)
  const allFiles = [...files, ...(extra?.(files) ?? [])]
  const inputs = [...inputsOf(reads).files, ...keep]
  // A check loses nothing, so it reports any file that differs as stale.
  const changes = check
    ? reviewFiles(allFiles, project.root, { inputs, force: true })
    : await saveFiles(allFiles, project.root, { inputs, force })
  return { files, changes }
}

/** Writes every file that differs, or none. */
export async function saveFiles(
  files: BuiltFile[],
  root: string,
  options?: ReviewOptions,
): Promise<Change[]> {
  const changes = reviewFiles(files, root, options)
  const paths = [...files.map(({ path }) => path), ...changes.map(({ realPath }) => realPath)]
  const folders = new Set(paths.map((path) => dirname(path)))
  for (const folder of folders) clearAbandonedDrafts(folder)
  if (changes.length > 0) await withoutInterruption(() => commitChanges(changes))
  return changes
}
