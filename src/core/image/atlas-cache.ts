/** The imports that crop or resize one picture, or take their tiles from it, decode it once between them. */
import { SpriteError } from '../../runtime/error.ts'
import { isSameBytes } from '../bytes.ts'
import { createCache } from '../cache.ts'
import type { PictureReader, PictureSource } from './formats.ts'
import type { Picture } from './picture.ts'

/** Room for a dozen atlases of 2048x2048, or three of 4096x4096. */
const CACHE_BYTES = 256 * 2 ** 20

interface DecodedAtlas {
  picture: Picture
  warnings: string[]
}

interface CachedAtlas {
  bytes: Uint8Array
  decoded: Promise<DecodedAtlas>
  /** It is 0 until the decoding ends. */
  pixelBytes: number
}

const atlases = createCache<CachedAtlas>(CACHE_BYTES, ({ bytes, pixelBytes }) => bytes.length + pixelBytes)

/** Only for `imageFormats`, whose readers open no other file. */
export async function readAtlas(
  reader: PictureReader,
  bytes: Uint8Array,
  source: PictureSource,
): Promise<Picture> {
  // These are all the options that those readers look at.
  const { layers, anchor, fromSlices } = source.options
  const key = JSON.stringify([source.file, layers, Boolean(anchor), fromSlices])

  /** An error that is not the file's fault is another import's own, such as that its dev server has closed. */
  function recover(error: unknown): Promise<DecodedAtlas> {
    if (error instanceof SpriteError) throw error
    return decode(reader, bytes, source)
  }

  const known = atlases.get(key)
  const isKnown = known && isSameBytes(known.bytes, bytes)
  const decoded = isKnown ? known.decoded.catch(recover) : decode(reader, bytes, source)
  // It goes in at once, for the imports that are converted side by side with this one.
  atlases.set(key, { bytes, decoded, pixelBytes: 0 })
  const { picture, warnings } = await decoded
  atlases.set(key, { bytes, decoded, pixelBytes: pixelBytesOf(picture) })
  for (const warning of warnings) source.context.warn(warning)
  return picture
}

async function decode(
  reader: PictureReader,
  bytes: Uint8Array,
  source: PictureSource,
): Promise<DecodedAtlas> {
  const warnings: string[] = []
  const context = { ...source.context, warn: (message: string) => void warnings.push(message) }
  return { picture: await reader.read(bytes, { ...source, context }), warnings }
}

function pixelBytesOf({ frames }: Picture): number {
  return frames.reduce((total, { pixels, indices }) => total + pixels.byteLength + (indices?.length ?? 0), 0)
}
