/** Which imports are sprites, and the one spelling that each gets as a module id. */
import { realpathSync } from 'node:fs'
import { resolve, sep } from 'node:path'
import type { Settings } from '../options/config.ts'
import { splitSpecifier } from '../options/specifier.ts'

/** A first test, cheap enough for bundlers' native filters. `machineOf` has the last word. */
export const MAYBE_SPRITE = /\?(?:.*&)?(?:sprite|preset)=/

/** The machine that an import names, rightly or not. Other plugins' `?preset=` imports name none. */
export function machineOf(specifier: string, { presets = {} }: Settings): string | undefined {
  if (!MAYBE_SPRITE.test(specifier) || specifier.startsWith('\0')) return undefined
  const query = new URLSearchParams(splitSpecifier(specifier)[1])
  const preset: { sprite?: string } | undefined = presets[query.get('preset') ?? '']
  return query.get('sprite') ?? preset?.sprite
}

/**
 * Sorts and escapes the query, so that every spelling of it gives one module, and `#` and `../` survive
 * in a URL. The machine goes last: bundlers take an id that ends in `.json`, `.css` or `.txt` for such a file.
 */
export function spriteId(file: string, query: string): string {
  const rank = (name: string): string => (name === 'sprite' ? '~~' : name === 'preset' ? '~' : name)
  const options = [...new URLSearchParams(query.replaceAll('+', '%2B'))]
    .sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1))
    .map(([name, value]) =>
      (['', 'true'].includes(value) && name !== 'sprite' ? [name] : [name, value])
        .map(encodeURIComponent)
        .join('='),
    )
  return `${forwardSlashes(file)}?${options.join('&')}`
}

export function forwardSlashes(path: string): string {
  return path.replaceAll(sep, '/')
}

/** The real path of a file or folder, if it exists. */
export function locate(...parts: string[]): string | undefined {
  try {
    return realpathSync.native(resolve(...parts))
  } catch {
    return undefined
  }
}

export function isRelative(path: string): boolean {
  return /^\.\.?\//.test(path)
}
