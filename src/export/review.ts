/** Holds built files against the disk: what each would change, and whether it may. */
import {
  existsSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  lstatSync,
  type BigIntStats,
} from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { projectName } from '../context.ts'
import { SpriteError } from '../runtime/error.ts'
import { isArt } from './art.ts'
import type { OutputFile } from './format.ts'

export interface Change {
  path: string
  /** As messages give it. */
  name: string
  /** Where the bytes go once links are followed. */
  realPath: string
  contents: Buffer
  isText: boolean
  old?: { contents: Buffer; mode: number }
}

/** The files that differ from those on disk. `inputs` are the paths that must not be written. */
export function reviewFiles(files: OutputFile[], inputs: Iterable<string>, root: string): Change[] {
  const inputNames = new Map<string, string>()
  for (const path of inputs) {
    const stats = existsSync(path) && statSync(path, { bigint: true })
    if (stats) inputNames.set(identityOf(stats), path)
  }
  const realFolders = new Map<string, string>()
  const taken = new Set<string>()

  return files.flatMap(({ path, contents, mayReplace }) => {
    const name = projectName(root, path)
    const { realPath, stats } = writing(name, () => ({
      stats: statSync(path, { bigint: true, throwIfNoEntry: false }),
      realPath: followLinks(path, realFolders),
    }))
    // Names that differ only in case are one file on most desktops.
    if (taken.has(realPath.toLowerCase()))
      throw new SpriteError(`${name}: two exports would be written here. Give each its own path.`)
    taken.add(realPath.toLowerCase())

    const change: Change = {
      path,
      name,
      realPath,
      contents: Buffer.from(contents),
      isText: typeof contents === 'string',
    }
    if (!stats) return change
    if (!stats.isFile()) throw new SpriteError(`${name}: this is not a plain file. Choose another path.`)
    const input = inputNames.get(identityOf(stats))
    if (input) {
      throw new SpriteError(
        `${name}: an export would overwrite ${projectName(root, input)}, which a conversion reads. Choose another path.`,
      )
    }
    const old = writing(name, () => readFileSync(path))
    // Git on Windows checks text out with CRLF, which does not make it stale.
    if (
      old.equals(change.contents) ||
      (change.isText && old.toString().replaceAll('\r\n', '\n') === contents)
    )
      return []
    // A format can vouch only for a picture of its own kind, which starts as its own files do.
    const isVouchedFor = mayReplace && old.subarray(0, 2).equals(change.contents.subarray(0, 2))
    if ((!isVouchedFor && (isArt(path, old) || isArt(realPath, old))) || mayReplace?.(old) === false) {
      throw new SpriteError(
        `${name}: an export would overwrite this, which looks like source art. Choose another path, or delete it first.`,
      )
    }
    return { ...change, old: { contents: old, mode: Number(stats.mode) } }
  })
}

/** Turns the file system's refusal into ours. */
export function writing<T>(name: string, access: () => T): T {
  try {
    return access()
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException
    throw new SpriteError(`${name}: this cannot be written (${code}). Check the path and its permissions.`, {
      cause,
    })
  }
}

/** The same through any symbolic link, hard link or spelling. */
function identityOf({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`
}

/** Unlike `realpath`, it also serves where the file, its folder or a link's target is still to be made. */
function followLinks(path: string, realFolders: Map<string, string>): string {
  const parent = dirname(path)
  if (parent === path) return realpathSync(path)
  const folder = realFolders.get(parent) ?? followLinks(parent, realFolders)
  realFolders.set(parent, folder)
  const real = join(folder, basename(path))
  const isLink = lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()
  return isLink ? followLinks(resolve(folder, readlinkSync(real)), realFolders) : real
}
