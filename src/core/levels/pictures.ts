/** The pictures that a level names, each read once and only when it is needed. */
import { remember } from '../cache.ts'
import { blaming } from '../blame.ts'
import { projectName, type Files } from '../context.ts'
import type { ReadContext } from '../image/formats.ts'
import { readPicture } from '../image/index.ts'
import type { Raster } from '../image/picture.ts'
import { alphaOf, mixChannels, multiply } from '../image/rgba.ts'
import { checkPixelCount, checkSize } from '../limits.ts'
import { commonSchema, type CommonOptions } from '../options/common.ts'
import { parseOptions } from '../options/parse.ts'
import { clearColor } from '../sheet/bitmap.ts'
import type { Size } from '../sizes.ts'
import type { StampWalk } from './model.ts'

/** Each gives the first frame of a picture. `key` is a 0xRRGGBB that is transparent. */
export interface LevelPictures {
  load(path: string, key?: number): Promise<Raster>
  /** For a picture that the level itself holds. */
  decode(bytes: Uint8Array, key?: number): Promise<Raster>
  /** That of the first indexed picture. */
  palette(): number[] | undefined
}

/** The tint that changes nothing. */
export const OPAQUE_WHITE = 0xffffffff

export function createLevelPictures(options: CommonOptions, host: ReadContext): LevelPictures {
  // A level that named itself as its picture would never end.
  const context = { ...host, readers: host.readers.filter(({ isLevel }) => !isLevel) }
  // The import's options, `layers` among them, are about the level.
  const plainOptions = parseOptions(commonSchema, [])
  const loaded = new Map<string, Promise<Raster>>()
  let palette: number[] | undefined
  let pixelCount = 0

  async function read(path: string, files: Files, key?: number): Promise<Raster> {
    const picture = await readPicture(path, plainOptions, { ...context, files }, { isAtlas: true })
    palette ??= picture.palette
    let image: Raster = picture.frames[0]
    pixelCount += image.pixels.length
    checkPixelCount(pixelCount)
    // The key must go before tiles are laid over one another.
    for (const color of [key, options.key]) if (color !== undefined) image = clearColor(image, color)
    return image
  }

  return {
    load: (path, key) =>
      remember(loaded, `${key} ${path}`, () =>
        blaming(projectName(context.root, path), () => read(path, context.files, key)),
      ),
    decode: (bytes, key) => read('picture', { ...context.files, read: () => bytes }, key),
    palette: () => palette,
  }
}

/** For a layer that is one picture. */
export function placePicture(image: Raster, isTranslucent = false): StampWalk {
  const stamp = { steps: [{ image, x: 0, y: 0, duration: 1 }], isTranslucent }
  return (put) => put(stamp, 0, 0)
}

/** Multiplies each channel of a pixel, alpha too, by that of another. */
export function tintPixel(pixel: number, tint: number): number {
  return mixChannels(pixel, tint, multiply(alphaOf(pixel), alphaOf(tint)), multiply)
}

export function tinted(image: Raster, tint: number): Raster {
  if (tint === OPAQUE_WHITE) return image
  return { ...image, pixels: image.pixels.map((pixel) => tintPixel(pixel, tint)) }
}

/** The tint that fades a picture to an opacity from 0 to 1. Tiled's painter counts opacity in whole 256ths. */
export function fadingTint(opacity: number): number {
  const steps = Math.floor(256 * Math.min(Math.max(opacity, 0), 1))
  const alpha = (255 * steps) >> 8
  return ((alpha << 24) | 0xffffff) >>> 0
}

/** Each pixel is the source's nearest, as the editors show pixel art. */
export function stretched(source: Raster, { width, height }: Size): Raster {
  if (width === source.width && height === source.height) return source
  checkSize(width, height)
  const sourceOf = (at: number): number => {
    const x = Math.floor((((at % width) + 0.5) * source.width) / width)
    const y = Math.floor(((Math.floor(at / width) + 0.5) * source.height) / height)
    return y * source.width + x
  }
  const { pixels, indices } = source
  return {
    width,
    height,
    pixels: new Uint32Array(width * height).map((_, at) => pixels[sourceOf(at)]),
    indices: indices && new Uint8Array(width * height).map((_, at) => indices[sourceOf(at)]),
  }
}
