import { resolve } from 'node:path'
import type { ExportEntry } from '../export/entry.ts'
import { writeExports } from '../export/index.ts'
import { loadConfig } from '../options/config-file.ts'
import { createProject, createReads } from '../project.ts'
import { SpriteError } from '../runtime/error.ts'
import { describeDifference } from './difference.ts'
import { clearProgress, createProgress, fail, printable, warn } from './output.ts'

export interface ExportFlags extends Partial<ExportEntry> {
  check?: boolean
  watch?: boolean
  quiet?: boolean
  depfile?: string
}

export async function runExport(root: string, specifiers: string[], flags: ExportFlags): Promise<void> {
  const { check, watch: _w, quiet, depfile: _d, ...fields } = flags
  const entries = entriesOf(specifiers, fields)
  const { config, sources } = await loadConfig(resolve(root))
  const { changes } = await writeExports(createProject(root, config), warn, createReads(), {
    entries,
    check,
    keep: sources,
    onProgress: createProgress(),
  })
  clearProgress()
  if (check) for (const change of changes) fail(describeDifference(change))
  else if (!quiet) for (const { name } of changes) console.log(`Wrote ${printable(name)}`)
}

function entriesOf(from: string[], fields: Partial<ExportEntry>): ExportEntry[] | undefined {
  if (from.length === 0) return undefined
  if (!fields.out) throw new SpriteError('no output is named. Add -o <path>.')
  return [{ ...fields, from, out: fields.out }]
}
