import type { Context } from '../context.ts'
import type { CommonOptions } from '../options/common.ts'
import { SpriteError } from '../runtime/error.ts'
import type { Format, Reader } from './formats.ts'
import { identify } from './identify.ts'
import type { Picture } from './picture.ts'

// Importing a module that is loaded already still takes longer than decoding a small sprite.
const readers = new Map<Format, Promise<Reader>>()

export async function readPicture(file: string, options: CommonOptions, context: Context): Promise<Picture> {
  const bytes = context.files.read(file)
  const format = identify(file, bytes)
  for (const option of ['set', 'master'] as const) {
    if (options[option] !== undefined && !format.hasSets)
      throw new SpriteError(`${option} applies to OHRRPGCE files, not to ${format.name}. Remove it.`)
  }
  const reader = readers.get(format) ?? format.load()
  readers.set(format, reader)
  return (await reader).read(bytes, { file, options, context })
}
