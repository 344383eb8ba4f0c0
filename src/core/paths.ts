/** Paths without Node, and with forward slashes on every platform. */
import * as pathe from 'pathe'

const DRIVE = /^[a-z]:/i
const NETWORK_SHARE = /^[\\/]{2}/
/** A backslash, or a segment that is empty, `.` or `..`. */
const UNTIDY_SEGMENT = /\\|\/\.{0,2}(\/|$)/
/** No path can have this character. */
const HIDDEN_BACKSLASH = '\0'

/** `pathe` takes every backslash for a separator, but outside Windows it can be part of a name. */
function keepingBackslashes<Paths extends string[]>(
  operation: (...paths: Paths) => string,
): (...paths: Paths) => string {
  return (...paths) => {
    if (paths.some((path) => DRIVE.test(path) || NETWORK_SHARE.test(path))) return operation(...paths)
    const hidden = paths.map((path) => path.replaceAll('\\', HIDDEN_BACKSLASH)) as Paths
    return operation(...hidden).replaceAll(HIDDEN_BACKSLASH, '\\')
  }
}

/** `pathe` drops one of the two slashes that a share starts with. */
function resolveKeepingShare(...paths: string[]): string {
  const start = paths.findLast((path) => pathe.isAbsolute(path)) ?? ''
  const resolved = pathe.resolve(...paths)
  return NETWORK_SHARE.test(start) ? `/${resolved}` : resolved
}

export const basename = keepingBackslashes<[path: string] | [path: string, extension: string]>(pathe.basename)
export const dirname = keepingBackslashes(pathe.dirname)
export const extname = keepingBackslashes(pathe.extname)
export const join = keepingBackslashes(pathe.join)
const relativeOfAny = keepingBackslashes(pathe.relative)
const resolveAny = keepingBackslashes(resolveKeepingShare)

/** Every import's path is resolved several times, and nearly all are tidy already. */
function isResolved(path: string): boolean {
  return path.startsWith('/') && !UNTIDY_SEGMENT.test(path)
}

function withSlash(folder: string): string {
  return folder === '/' ? folder : `${folder}/`
}

export function resolve(...paths: string[]): string {
  const last = paths.at(-1) ?? ''
  if (isResolved(last)) return last
  const isInFolder = paths.length === 2 && paths[0] !== '' && !DRIVE.test(last)
  const joined = isInFolder ? withSlash(paths[0]) + last : ''
  return isResolved(joined) ? joined : resolveAny(...paths)
}

export function relative(from: string, to: string): string {
  const isInside = isResolved(to) && to.startsWith(withSlash(from)) && from !== ''
  return isInside ? to.slice(withSlash(from).length) : relativeOfAny(from, to)
}
