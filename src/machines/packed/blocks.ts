import { TRANSPARENT, type PenImage } from '../../color/rules.ts'
import { columnsOf, penBits, pixelsPerByte, type Block, type Planes } from '../../runtime/packed/pixels.ts'

/**
 * Packs each image, and with `preshift` each of its copies, into screen bytes: `[image][shift]`.
 * Transparent pixels and padding are masked, and hold `fillPen`.
 */
export function packImages(images: PenImage[], planes: Planes, preshift: boolean, fillPen = 0): Block[][] {
  const size = pixelsPerByte(planes)
  // By pen + 1, for the left pixel: its mask in the high byte and its pixels in the low one.
  const bits = Uint16Array.from({ length: (1 << planes.length) + 1 }, (_, entry) =>
    entry === 0 ? (penBits(planes, -1, 0) << 8) | penBits(planes, fillPen, 0) : penBits(planes, entry - 1, 0),
  )
  const shifts = Array.from({ length: preshift ? size : 1 }, (_, shift) => shift)
  const bytesOf = ({ width, height }: PenImage): number =>
    shifts.reduce((sum, shift) => sum + columnsOf(planes, width + shift) * height, 0)
  // One allocation: a sheet can have thousands of small frames.
  const pool = new Uint8Array(2 * images.reduce((sum, image) => sum + bytesOf(image), 0))
  let used = 0

  return images.map(({ width, height, pens }) =>
    shifts.map((shift) => {
      const columns = columnsOf(planes, width + shift)
      const pixels = pool.subarray(used, (used += columns * height))
      const mask = pool.subarray(used, (used += columns * height))
      for (let y = 0, at = 0; y < height; y++) {
        for (let x = -shift; x < width; at++) {
          let both = 0
          for (let position = 0; position < size; position++, x++) {
            both |= bits[(x >= 0 && x < width ? pens[y * width + x] : TRANSPARENT) + 1] >> position
          }
          pixels[at] = both
          mask[at] = both >> 8
        }
      }
      return { columns, height, pixels, mask }
    }),
  )
}
