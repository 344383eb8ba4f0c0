/** A project whose files are in memory. It reads, lists and globs as one on disk does. */
import { isUint8Array } from 'uint8array-extras'
import type { Files } from '../core/context.ts'
import { basename, relative, resolve } from '../core/paths.ts'
import { SpriteError } from '../runtime/error.ts'

/** Contents by path from the project's folder. A path may start with `./` or `/`. */
export type FileTable = Readonly<Record<string, Uint8Array>> | ReadonlyMap<string, Uint8Array>

/** The project's folder. */
export const ROOT = '/'

export function memoryFiles(table: FileTable): Files {
  const contents = byAbsolutePath(table)
  const sortedPaths = (): string[] => [...contents.keys()].sort()
  const namesIn = (folder: string): string[] =>
    sortedPaths()
      .map((path) => relative(folder, path).split('/')[0])
      .filter(isChildName)
  return {
    read(path) {
      const bytes = contents.get(resolve(ROOT, path))
      // A copy, because readers remember files, and the caller may write over this one.
      if (bytes) return new Uint8Array(bytes)
      throw missing(path)
    },
    list(folder) {
      const inside = namesIn(folder)
      if (inside.length === 0) throw missing(folder)
      return [...new Set(inside)]
    },
    kindOf(path) {
      if (contents.has(resolve(ROOT, path))) return 'file'
      return namesIn(path).length > 0 ? 'folder' : undefined
    },
    async glob(patterns, folder) {
      const isMatch = await globMatcher(patterns)
      return sortedPaths().filter((path) => isMatch(relative(folder, path)))
    },
  }
}

function byAbsolutePath(table: FileTable): Map<string, Uint8Array> {
  const contents = new Map<string, Uint8Array>()
  for (const [given, bytes] of Symbol.iterator in table ? table : Object.entries(table)) {
    if (!isUint8Array(bytes))
      throw new SpriteError(`${given} is not a Uint8Array. Give each of the files as its bytes.`)
    const path = resolve(ROOT, given)
    if (contents.has(path)) throw new SpriteError(`${given} is among the files twice. Keep one.`)
    contents.set(path, bytes)
  }
  return contents
}

function isChildName(name: string): boolean {
  return name !== '' && name !== '..'
}

function missing(path: string): SpriteError {
  return new SpriteError(`${basename(path)} does not exist. Check the path.`)
}

/** A pattern that starts with `!` leaves files out, and one that matches a folder matches all that it holds. */
async function globMatcher(patterns: readonly string[]): Promise<(path: string) => boolean> {
  const { default: picomatch } = await import('picomatch')
  const wanted = patterns.filter((pattern) => !pattern.startsWith('!'))
  const unwanted = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1))
  const ignore = [...unwanted, '**/node_modules/**'].flatMap(expandPattern)
  return picomatch(wanted.flatMap(expandPattern), { ignore, nocase: true, windows: false })
}

function expandPattern(pattern: string): string[] {
  const fromRoot = relative(ROOT, resolve(ROOT, pattern))
  return fromRoot.endsWith('*') ? [fromRoot] : [fromRoot, `${fromRoot}/**`]
}
