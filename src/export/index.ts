/** Exports on disk, for the command and the plugin. */
import type { Context } from '../context.ts'
import { contextOf, inputsOf, type Project, type Reads } from '../project.ts'
import { buildExports, type Progress } from './build.ts'
import { commitChanges } from './commit.ts'
import type { ExportEntry } from './entry.ts'
import type { OutputFile } from './format.ts'
import { reviewFiles, type Change } from './review.ts'

export interface ExportOptions {
  /** The config's unless given. */
  entries?: readonly ExportEntry[]
  /** Paths that no export may overwrite, beside those that it reads. */
  keep?: Iterable<string>
  /** Only finds out what would change. */
  check?: boolean
  /** More files to write with the others, once those are known. */
  extra?: (files: OutputFile[]) => OutputFile[] | Promise<OutputFile[]>
  onProgress?: Progress
}

/** Writes every file that differs, or none. `reads` is filled in even if that fails. */
export async function writeExports(
  project: Project,
  warn: Context['warn'],
  reads: Reads,
  options: ExportOptions = {},
): Promise<{ files: OutputFile[]; changes: Change[] }> {
  const { entries = project.config.exports ?? [], keep = [], check, extra, onProgress } = options
  const context = { ...contextOf(project, warn, reads), defersCost: true }
  const files = await buildExports(entries, context, onProgress)
  const inputs = inputsOf(reads).files
  const changes = reviewFiles(
    [...files, ...((await extra?.(files)) ?? [])],
    [...inputs, ...keep],
    project.root,
  )
  if (!check) commitChanges(changes)
  return { files, changes }
}
