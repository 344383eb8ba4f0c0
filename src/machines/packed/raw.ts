import { SpriteError } from '../../runtime/error.ts'
import { BYTE_PLACES } from '../../runtime/packed/order.ts'
import type { Block } from '../../runtime/packed/pixels.ts'
import { rawLayout } from '../../runtime/packed/raw.ts'
import type { Storage } from '../../runtime/packed/sprite.ts'

/** `padding` is the pixel byte for the rows that fill up the last band of cells. */
export function storeRaw(
  { columns, height, pixels, mask }: Block,
  storage: Storage,
  padding: number,
): Uint8Array {
  const { order, header } = storage
  const layout = rawLayout(storage, columns, height)
  if (layout.length === pixels.length && order === 'row') return pixels

  const bytes = Buffer.allocUnsafe(layout.length).fill(0)
  if (header) {
    if (columns > 255 || height > 255) {
      throw new SpriteError(
        `header holds at most 255 bytes by 255 lines, and a frame has ${columns} by ${height}. Cut it with frame=, or remove header.`,
      )
    }
    bytes.set([columns, height])
  }
  const placeOf = BYTE_PLACES[order]
  const invert = storage.invertMask ? 0xff : 0
  const { pixels: pixelStart, mask: maskStart, step } = layout
  for (let y = 0, at = 0; y < (order === 'cell' ? (height + 7) & ~7 : height); y++) {
    for (let column = 0; column < columns; column++, at++) {
      const place = placeOf(column, y, columns, height) * step
      bytes[pixelStart + place] = y < height ? pixels[at] : padding
      if (maskStart !== undefined) bytes[maskStart + place] = (y < height ? mask[at] : 0xff) ^ invert
    }
  }
  return bytes
}
