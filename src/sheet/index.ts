import type { Context } from '../context.ts'
import type { Bitmap, Picture } from '../image/picture.ts'
import type { CommonOptions } from '../options/common.ts'
import { colorOf } from '../runtime/pixel.ts'
import type { Sheet } from './sheet.ts'

export function cutSheet(picture: Picture, options: CommonOptions, _context: Context): Sheet {
  const [source] = picture.frames
  const { width, height } = options.frame ?? source
  const images: Bitmap[] = []
  for (let top = 0; top + height <= source.height; top += height) {
    for (let left = 0; left + width <= source.width; left += width) {
      const pixels = new Uint32Array(width * height).map((_, at) => {
        const pixel = source.pixels[(top + Math.floor(at / width)) * source.width + left + (at % width)]
        return colorOf(pixel) === options.key ? 0 : pixel
      })
      images.push({ width, height, pixels })
    }
  }
  const frames = images.map((_, image) => ({ image, duration: 100, anchor: { x: 0, y: 0 } }))
  return { images, frames, animations: new Map() }
}
