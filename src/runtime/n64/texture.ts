/** A piece as the RDP sees it in texture memory. */
import { oddRowSwap, readTexel, rowBytes, wordOfPixel, type TexelType } from './formats.ts'

/** What each texel adds to a 16-bit pixel's sum, and the weight that it leaves to that pixel. */
export interface Stamp {
  /** The modes that it was made for. */
  color: number
  leastAlpha: number
  sums: Int32Array
  weights: Uint8Array
}

export interface Texture {
  columns: number
  rows: number
  pixels: Int32Array
  /** What copy mode stores. */
  words: DataView
  stamp: Stamp | undefined
}

export function decodeTexture(
  type: TexelType,
  bytes: Uint8Array,
  columns: number,
  rows: number,
  shuffled: boolean,
  tlut: Uint8Array,
): Texture {
  const pixels = new Int32Array(columns * rows)
  const words = new DataView(new ArrayBuffer(pixels.length * 2))
  for (let y = 0, at = 0; y < rows; y++) {
    const row = y * rowBytes(type, columns)
    const swap = shuffled && y & 1 ? oddRowSwap(type) : 0
    for (let x = 0; x < columns; x++, at++) {
      pixels[at] = readTexel(type, bytes, row + (((x << type.bmsiz) >> 1) ^ swap), x, tlut)
      words.setUint16(2 * at, wordOfPixel(pixels[at]))
    }
  }
  return { columns, rows, pixels, words, stamp: undefined }
}

/** Each channel becomes `(texel * color + 128) >> 8`, but an alpha of 255 leaves the texel's as it is. */
export function shade(pixel: number, color: number): number {
  const red = ((pixel & 255) * (color & 255) + 128) >> 8
  const green = (((pixel >> 8) & 255) * ((color >> 8) & 255) + 128) & 0xff00
  const blue = (((pixel >> 16) & 255) * ((color >> 16) & 255) + 128) & 0xff00
  const alpha = color >> 24 === -1 ? pixel >>> 24 : ((pixel >>> 24) * (color >>> 24) + 128) >> 8
  return red | green | (blue << 8) | (alpha << 24)
}
