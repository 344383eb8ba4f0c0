import type { CoreConfig } from './config.ts'
import { relative } from './paths.ts'
import type { Progress } from './progress.ts'
import { withProgress, type RunBatch } from './tasks.ts'

/** The one way in which a conversion touches the disk. A host wraps it to learn what to watch, or to refuse. */
export interface Files {
  read(path: string): Uint8Array
  /** The names in a folder. */
  list(folder: string): string[]
  /** Undefined if nothing is there. Exports ask this of their paths, and the answer is not watched. */
  kindOf(path: string): 'file' | 'folder' | undefined
  /** Absolute paths, sorted. */
  glob(patterns: readonly string[], folder: string): Promise<string[]>
}

/** Compression in zlib's format. Node has it natively, and a browser needs a library. */
export interface Zlib {
  /** Throws a RangeError, without inflating the rest, if there is more than `maxLength` to give. */
  inflate(data: Uint8Array, maxLength: number): Uint8Array
  /** The same for gzip's format. */
  gunzip(data: Uint8Array, maxLength: number): Uint8Array
  /** On one host, the same data gives the same bytes whatever the processor. */
  deflate(data: Uint8Array): Uint8Array
  crc32(data: Uint8Array): number
}

export type Warn = (message: string) => void

/** All that a conversion gets from its host: `convert()`, the command or the plugin. */
export interface Context {
  /** The project's folder. Sprite names and the config's paths are relative to it. */
  root: string
  config: CoreConfig
  files: Files
  zlib: Zlib
  warn: Warn
  runBatch: RunBatch
  progress: Progress
  /** A host that converts many parts of a file in one run gives this, to hear of the file's colors only once. */
  filesWarnedOfColors?: Set<string>
  /**
   * Work that many imports have in common, such as a computed palette. The host keeps the result by
   * `key` for as long as what `compute` read is unchanged. It is plain data, so that it can be compared.
   */
  share: <T>(key: string, compute: (files: Files) => Promise<T>) => Promise<T>
}

/** A path as sprites and messages give it: from the root, with forward slashes. */
export function projectName(root: string, path: string): string {
  return relative(root, path)
}

/** Runs work in a context whose steps and batches are said to be about this subject. */
export function withSubject<T extends Context, Result>(
  context: T,
  subject: string,
  work: (context: T) => Promise<Result>,
): Promise<Result> {
  return context.progress.follow(subject, (progress) =>
    work({ ...context, progress, runBatch: withProgress(context.runBatch, progress) }),
  )
}

/** The context inside `share`. Shared work reports to no one import, and all that it reads must count as its own. */
export function withinSharedWork<T extends Context>(context: T, files: Files): T {
  const share: Context['share'] = (_key, compute) => compute(files)
  return { ...context, files, share, warn() {} }
}
