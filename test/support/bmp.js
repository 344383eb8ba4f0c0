import { join, u16, u32, u8, zeros } from './fields.js'
import { channels, packBits } from './png.js'

/** A file around pixel data that is coded already. `masks` are of red, green, blue and alpha. */
export function bmpOfData(width, height, data, options = {}) {
  const { depth = 24, headerSize = 40, palette = [], masks = [], topDown = false } = options
  const { compression = masks.length > 0 ? 3 : 0 } = options
  const fields =
    headerSize === 12
      ? join(u32(12), u16(width, height, 1, depth))
      : join(
          u32(headerSize, width, topDown ? -height : height),
          u16(1, depth),
          u32(compression, data.length, 0, 0, palette.length, 0, ...masks),
        )
  // The masks follow a header that has no room for them.
  const header = Buffer.concat([fields], masks.length > 0 ? Math.max(headerSize, fields.length) : headerSize)
  const table = join(
    palette.flatMap((color) => [u8(...channels(color).reverse()), zeros(headerSize === 12 ? 0 : 1)]),
  )
  const offset = 14 + header.length + table.length
  return join(Buffer.from('BM'), u32(offset + data.length, 0, offset), header, table, Buffer.from(data))
}

/** `valueAt(x, y)` gives an index into `palette`, or above 8 bits the pixel's word: 0xRRGGBB at 24. */
export function bmp(width, height, valueAt, options = {}) {
  const { depth = 24, topDown = false } = options
  const rows = Array.from({ length: height }, (_, y) => {
    const values = Array.from({ length: width }, (_, x) => valueAt(x, y))
    const row =
      depth <= 8 ? packBits(values, depth) : join(values.map((value) => u32(value).subarray(0, depth / 8)))
    return Buffer.concat([row], Math.ceil(row.length / 4) * 4)
  })
  return bmpOfData(width, height, join(topDown ? rows : rows.reverse()), options)
}
