/** The host that `convert()`, the command and the plugin share: it notes what conversions read. */
import type { Context } from './context.ts'
import { runPipeline, type Conversion } from './convert.ts'
import { disk, type Files } from './files.ts'
import type { Settings } from './options/config.ts'

/** Each entry is made before the read, so that a missing or damaged input is watched too. */
export interface Reads {
  files: Set<string>
  folders: Set<string>
  globs: { patterns: readonly string[]; folder: string }[]
  shared: Set<SharedWork>
}

export interface SharedWork {
  key: string
  result: Promise<unknown>
  reads: Reads
}

export interface Project {
  root: string
  config: Settings
  files: Files
  /** Delete an entry when something that it read has changed. */
  shared: Map<string, SharedWork>
}

export function createProject(root: string, config: Settings, files = disk): Project {
  return { root, config, files, shared: new Map() }
}

export function createReads(): Reads {
  return { files: new Set(), folders: new Set(), globs: [], shared: new Set() }
}

/** `reads` is filled in even if the conversion fails. */
export function convertInProject(
  project: Project,
  specifier: string,
  warn: Context['warn'],
  reads = createReads(),
): Promise<Conversion> {
  const { root, config } = project
  function share<T>(key: string, compute: (files: Files) => Promise<T>): Promise<T> {
    let work = project.shared.get(key)
    if (!work) {
      const own = createReads()
      project.shared.set(key, (work = { key, reads: own, result: compute(noting(project.files, own)) }))
    }
    reads.shared.add(work)
    return work.result as Promise<T>
  }
  return runPipeline(specifier, { root, config, warn, share, files: noting(project.files, reads) })
}

function noting(files: Files, reads: Reads): Files {
  return {
    read(path) {
      reads.files.add(path)
      return files.read(path)
    },
    list(folder) {
      reads.folders.add(folder)
      return files.list(folder)
    },
    glob(patterns, folder) {
      reads.globs.push({ patterns, folder })
      return files.glob(patterns, folder)
    },
  }
}
