/** A piece as it lies in texture memory, kept from one draw to the next for as long as its bytes last. */
import { G_IM_FMT_CI, oddRowSwap, readTexel, rowBytes, wordOfPixel, type TexelType } from './formats.ts'

export interface TextureShape extends TexelType {
  columns: number
  rows: number
  shuffled: boolean
}

/** What each texel adds to a 16-bit pixel's sum, and the weight that it leaves to the pixel beneath. */
export interface Stamp {
  leastAlpha: number
  sums: Int32Array
  weights: Uint8Array
}

export interface Texture extends TextureShape {
  pixels: Int32Array
  stamp: Stamp | undefined
  /** What copy mode stores. */
  words: DataView
  source: DataView
  /** What it was decoded from, since a program may rewrite its buffers. */
  seenSource: Int32Array
  seenTlut: Uint16Array
}

const textures = /* @__PURE__ */ new WeakMap<Uint8Array, Texture>()

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
}

export function loadTlut(slots: Uint16Array, lut: Uint8Array, start = 0, count = lut.length >> 1): void {
  for (let n = 0; n < count; n++) slots[start + n] = (lut[2 * n] << 8) | lut[2 * n + 1]
}

export function decodeTexels(shape: TextureShape, source: DataView, tlut: Uint16Array): Int32Array {
  const { columns, rows, shuffled, bmsiz } = shape
  const pixels = new Int32Array(columns * rows)
  for (let y = 0; y < rows; y++) {
    const row = y * rowBytes(shape, columns)
    const swap = shuffled && y & 1 ? oddRowSwap(shape) : 0
    for (let x = 0; x < columns; x++)
      pixels[y * columns + x] = readTexel(shape, source, row + (((x << bmsiz) >> 1) ^ swap), x, tlut)
  }
  return pixels
}

/** Each channel becomes `(texel * color + 128) >> 8`, but an alpha of 255 leaves the texel's as it is. */
export function shade(pixel: number, color: number): number {
  const red = ((pixel & 255) * (color & 255) + 128) >> 8
  const green = (((pixel >> 8) & 255) * ((color >> 8) & 255) + 128) & 0xff00
  const blue = (((pixel >> 16) & 255) * ((color >> 16) & 255) + 128) & 0xff00
  const alpha = color >> 24 === -1 ? pixel >>> 24 : ((pixel >>> 24) * (color >>> 24) + 128) >> 8
  return red | green | (blue << 8) | (alpha << 24)
}

export function keptTexture(buf: Uint8Array, shape: TextureShape, tlut: Uint16Array): Texture | undefined {
  const kept = textures.get(buf)
  if (!kept || kept.bmfmt !== shape.bmfmt || kept.bmsiz !== shape.bmsiz) return undefined
  if (kept.columns !== shape.columns || kept.rows !== shape.rows || kept.shuffled !== shape.shuffled)
    return undefined
  const { source, seenSource, seenTlut } = kept
  let changes = 0
  for (let n = 0; n < seenSource.length; n++) changes |= seenSource[n] ^ source.getInt32(4 * n, true)
  for (let n = 0; n < seenTlut.length; n++) changes |= seenTlut[n] ^ tlut[n]
  return changes ? undefined : kept
}

export function loadTexture(buf: Uint8Array, shape: TextureShape, tlut: Uint16Array): Texture {
  const { bmfmt, bmsiz, columns, rows, shuffled } = shape
  const source = viewOf(buf)
  const pixels = decodeTexels(shape, source, tlut)
  const words = new DataView(new ArrayBuffer(pixels.length * 2))
  for (let at = 0; at < pixels.length; at++) words.setUint16(2 * at, wordOfPixel(pixels[at]))
  const seenSource = new Int32Array(new Uint8Array(buf.subarray(0, rowBytes(shape, columns) * rows)).buffer)
  const seenTlut = tlut.slice(0, bmfmt === G_IM_FMT_CI ? 16 << (4 * bmsiz) : 0)
  const texture = {
    bmfmt,
    bmsiz,
    columns,
    rows,
    shuffled,
    pixels,
    stamp: undefined,
    words,
    source,
    seenSource,
    seenTlut,
  }
  textures.set(buf, texture)
  return texture
}
