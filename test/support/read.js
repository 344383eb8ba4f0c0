import { readPicture } from '../../src/core/image/index.ts'
import { nodeZlib } from '../../src/project/zlib.ts'
import { SpriteError } from '../../src/runtime/error.ts'
import { colorOf } from '../../src/runtime/pixel.ts'
import { noProgress } from '../../src/core/progress.ts'
import { registry } from '../../src/machines/index.ts'

/** The picture in these bytes, without a disk. With no name, the content alone decides the format. */
export function pictureOf(bytes, name = 'art', { warn = () => {}, ...options } = {}) {
  return readPicture(name, options, {
    progress: noProgress,
    ...registry,
    files: { read: () => Buffer.from(bytes) },
    zlib: nodeZlib,
    warn,
  })
}

/** Each pixel as 0xRRGGBB, as `[0xRRGGBB, alpha]` if it is half transparent, or as null. */
export function colorsOf({ pixels }) {
  return Array.from(pixels, (pixel) => {
    const alpha = pixel >>> 24
    return alpha === 255 ? colorOf(pixel) : alpha === 0 ? null : [colorOf(pixel), alpha]
  })
}

export async function framesOf(bytes) {
  return (await pictureOf(bytes)).frames.map(colorsOf)
}

/** The message of the SpriteError that reading gives. */
export async function refusalOf(...file) {
  const error = await pictureOf(...file).then(
    () => new Error('the file was read'),
    (thrown) => thrown,
  )
  if (!(error instanceof SpriteError)) throw error
  return error.message
}
