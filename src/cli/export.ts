/** `retro-sprite export`. */
import { existsSync } from 'node:fs'
import type { ExportEntry } from '../core/config.ts'
import { resolve } from '../core/paths.ts'
import { noProgress } from '../core/progress.ts'
import { STANDARD_OUTPUT } from '../emit/plan.ts'
import type { BuiltFile } from '../emit/format.ts'
import { writeExports, type Exported } from '../project/exports/index.ts'
import { createProgress } from '../project/progress.ts'
import { inputsOf, track, type Reads } from '../project/reads.ts'
import { createStore, hasChanges, openStore, refresh, type Store } from '../project/store.ts'
import { createWatcher } from '../project/watcher.ts'
import { printable, progressLine } from '../project/terminal.ts'
import { SpriteError } from '../runtime/error.ts'
import { depfileText, isDepfile } from './depfile.ts'
import { describeDifference } from './difference.ts'
import { fail, reportFailure, warn } from './output.ts'
import { printExport } from './standard-output.ts'

/** The flags that say how to export. The others are the fields of an entry, which says what to export. */
interface RunFlags {
  check?: boolean
  force?: boolean
  watch?: boolean
  quiet?: boolean
  depfile?: string
}

export type ExportFlags = RunFlags & Partial<ExportEntry>

interface ExportRequest extends RunFlags {
  /** What the command line names. Without it, the config's exports are written. */
  entry?: ExportEntry
}

/** A batch that changes more files than this gets a count instead of a list. */
const MAX_LISTED_FILES = 8

/** Shorter work shows no progress, and longer work no more often than this. */
const PROGRESS_MS = 100

export async function runExport(root: string, specifiers: string[], flags: ExportFlags): Promise<void> {
  const { check, force, watch, quiet, depfile, ...fields } = flags
  const entry = entryOf(specifiers, fields)
  if (depfile === STANDARD_OUTPUT) {
    throw new SpriteError('Make reads a depfile from the disk. Give --depfile a path.')
  }

  if (entry?.out === STANDARD_OUTPUT) {
    if (check || watch || depfile !== undefined) {
      throw new SpriteError('--check, --watch and --depfile need a file. Give -o a path.')
    }
    const { project } = await openStore(root)
    return printExport(quiet ? { ...project, progress: noProgress } : project, entry)
  }

  const store = createStore(root)
  store.project.progress = quiet ? noProgress : createProgress(progressLine, { intervalMs: PROGRESS_MS })
  const request = { entry, check, force, quiet, depfile }
  if (watch && !quiet) console.log('Watching for changes. Press Ctrl+C to stop.')
  await refresh(store)
  await exportAndReport(store, request)
  if (watch) await exportOnEveryChange(store, request)
}

function entryOf(specifiers: string[], fields: Partial<ExportEntry>): ExportEntry | undefined {
  if (specifiers.length > 0) {
    if (!fields.out) throw new SpriteError('no output is named. Add -o <path>.')
    return { ...fields, from: specifiers, out: fields.out }
  }
  const [field] = Object.keys(fields)
  if (field) {
    throw new SpriteError(
      `${field} applies only to specifiers on the command line. Give one, or set ${field} in the config's exports.`,
    )
  }
  return undefined
}

/** Polling also works where events do not: in containers, on network drives and across WSL. */
function exportOnEveryChange(store: Store, request: ExportRequest): Promise<void> {
  const watcher = createWatcher(store, async (changes) => {
    if (hasChanges(changes)) await exportAndReport(store, request)
  })
  return watcher.poll({ keepsProcessAlive: true })
}

/** It never rejects, so a failure does not end a watch. The store keeps what was read, for the watcher. */
async function exportAndReport(store: Store, request: ExportRequest): Promise<void> {
  const result = await track((_warn, reads) => exportFiles(store, request, reads))
  store.exportsResult = result
  if (result.error) reportFailure(result.error)
  else printSummary(result.value, request)
}

async function exportFiles(store: Store, request: ExportRequest, reads: Reads): Promise<Exported> {
  const { project, configResult } = store
  if (configResult?.error) throw configResult.error
  const configFiles = configResult?.value.sources ?? []

  const { entry, check, force, depfile } = request
  const entries = entry ? [entry] : (project.config.exports ?? [])
  if (entries.length === 0) {
    throw new SpriteError(
      'there is nothing to export. Give a specifier, or list exports in retro-sprite.config.json.',
    )
  }

  function buildDepfile(outputs: BuiltFile[]): BuiltFile[] {
    if (depfile === undefined) return []
    const { files, folders } = inputsOf(reads)
    const inputs = [...files, ...folders, ...configFiles].filter((path) => existsSync(path))
    const targets = outputs.map(({ path }) => path)
    return [
      { path: resolve(project.root, depfile), contents: depfileText(targets, inputs), recognizes: isDepfile },
    ]
  }

  return writeExports(project, warn, reads, {
    entries,
    check,
    force,
    keep: configFiles,
    extra: buildDepfile,
  })
}

function printSummary(exported: Exported, { check, quiet }: ExportRequest): void {
  if (check && exported.changes.length > 0) {
    for (const change of exported.changes) fail(describeDifference(change))
    return
  }
  if (quiet) return
  console.log(summaryOf(exported))
  const notes = new Set(exported.files.flatMap((file) => file.note ?? []))
  for (const note of notes) console.log(note)
}

function summaryOf({ files, changes }: Exported): string {
  if (changes.length === 0) return `${files.length} ${files.length > 1 ? 'files are' : 'file is'} up to date`
  if (changes.length > MAX_LISTED_FILES) return `Wrote ${changes.length} files`
  return `Wrote ${changes.map(({ name }) => printable(name)).join(', ')}`
}
