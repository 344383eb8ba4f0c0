/** From a file to a picture, by the reader for its format. */
import { SpriteError } from '../../runtime/error.ts'
import type { CommonOptions } from '../options/common.ts'
import { readAtlas } from './atlas-cache.ts'
import { imageFormats, type PictureFormat, type PictureReader, type ReadContext } from './formats.ts'
import { identify, namedFormat } from './identify.ts'
import type { Picture } from './picture.ts'
import { remember } from '../cache.ts'

/** Even for a module that is loaded, `import()` takes longer than decoding a small sprite. */
const loaded = new WeakMap<PictureFormat, Promise<PictureReader>>()

interface PictureUse {
  /** Many imports take parts of it, so they decode it once. So do those that resize it: it is as large. */
  isAtlas?: boolean
}

export async function readPicture(
  file: string,
  options: CommonOptions,
  context: ReadContext,
  { isAtlas = options.crop !== undefined || options.resize !== undefined }: PictureUse = {},
): Promise<Picture> {
  const { readers } = context
  const isShared = options.crop !== undefined || namedFormat(file, readers)?.isArchive
  const bytes = isShared ? await readSharedFile(file, context) : context.files.read(file)
  const format = identify(file, bytes, readers)
  for (const other of readers) {
    if (other.options !== format.options) other.options?.refuseFor(format.name, options)
  }
  if (options.layers && !format.hasLayers) {
    throw new SpriteError(`layers= does not apply, since the ${format.name} format has no layers. Remove it.`)
  }
  const reader = await remember(loaded, format, format.load)
  const source = { file, options, context }
  return isAtlas && imageFormats.includes(format)
    ? readAtlas(reader, bytes, source)
    : reader.read(bytes, source)
}

/** Hundreds of imports may take their parts from one archive or atlas, and each would read it again to watch it. */
export function readSharedFile(file: string, { share }: ReadContext): Promise<Uint8Array> {
  return share(`bytes ${file}`, async (files) => files.read(file))
}
