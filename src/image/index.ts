import type { Context } from '../context.ts'
import { SpriteError } from '../runtime/error.ts'
import type { Format, Reader, Source } from './formats.ts'
import { identify, namedFormat } from './identify.ts'
import type { Picture } from './picture.ts'

// Importing a module that is loaded already still takes longer than decoding a small sprite.
const readers = new Map<Format, Promise<Reader>>()

export async function readPicture(
  file: string,
  options: Source['options'],
  context: Context,
): Promise<Picture> {
  // Hundreds of imports may take their sets from one file, and each would keep a copy to watch it by.
  const bytes = namedFormat(file)?.hasSets
    ? await context.share(`bytes ${file}`, async (files) => files.read(file))
    : context.files.read(file)
  const format = identify(file, bytes)
  for (const option of ['set', 'type', 'pal', 'master'] as const) {
    if (options[option] !== undefined && !format.hasSets && !(option === 'master' && options.masterPalette))
      throw new SpriteError(`${option} applies to OHRRPGCE files, not to ${format.name}. Remove it.`)
  }
  const reader = readers.get(format) ?? format.load()
  readers.set(format, reader)
  return (await reader).read(bytes, { file, options, context })
}
