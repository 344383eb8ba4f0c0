/** The RDP's texture rectangles: sampling, the primitive color, blending and copy mode. */
import { wordOfPixel } from './formats.ts'
import { shade, type Texture } from './texture.ts'

export interface RenderMode {
  /** Mixes by alpha. Without it, alpha below 32 is dropped and the rest is opaque. */
  blend: boolean
  /** Drops pixels whose alpha is 0. */
  alphaTest: boolean
  /** A point in the very middle of four texels is their mean. */
  average: boolean
  /** With `SP_Z`, drops pixels that are not nearer than the Z buffer. */
  zCompare: boolean
  /** With `SP_Z`, writes the Z buffer. */
  zUpdate: boolean
}

export interface Framebuffer {
  readonly width: number
  readonly height: number
  readonly format: 'rgba16' | 'rgba32'
  readonly view: DataView
  /** The `zdepth` of each pixel; 65535 where nothing has written it. */
  readonly zBuffer: Uint16Array
  /** The magic-square dither, on a 16-bit screen. */
  dither: boolean
}

export interface Paint extends RenderMode {
  /** The primitive color, as a pixel. */
  color: number
  depth: number
}

/** A rectangle along one axis: pixels `from` up to `to`, at `start` 32nds of a texel, by `step` 1024ths. */
export interface Span {
  from: number
  to: number
  start: number
  step: number
}

/** A 32-bit pixel's last byte is coverage, not alpha, and a rectangle covers its pixels whole. */
export const COVERED = 0xe0 << 24

const MAGIC_SQUARE = [0, 6, 1, 7, 4, 2, 5, 3, 3, 5, 2, 4, 7, 1, 6, 0]

export const MAX_SIDE = 4096

const line = /* @__PURE__ */ new Int32Array(MAX_SIDE)

function coordinate({ start, step }: Span, pixel: number, texels: number): number {
  return Math.max(0, Math.min(start + ((pixel * step) >> 5), 32 * texels - 32))
}

/** The span steps from texel to texel, and stays within the texture. */
function isDirect({ from, to, start, step }: Span, texels: number): boolean {
  return step === 1024 && start >= 0 && (start >> 5) + to - from <= texels
}

export function paintRectangle(target: Framebuffer, texture: Texture, x: Span, y: Span, paint: Paint): void {
  const { columns, rows, plain } = texture
  const count = x.to - x.from
  const unfiltered = paint.color === -1 && (x.start & 31) === 0 && isDirect(x, columns)
  const writeLine =
    target.format === 'rgba32' || target.dither || paint.zCompare || paint.zUpdate ? writeAny : write16
  for (let row = y.from; row < y.to; row++) {
    const t = coordinate(y, row - y.from, rows)
    if (unfiltered && (t & 31) === 0) {
      writeLine(target, x.from, row, count, plain, (t >> 5) * columns + (x.start >> 5), paint)
    } else {
      sampleLine(texture, x, t, paint)
      writeLine(target, x.from, row, count, line, 0, paint)
    }
  }
}

/** The console's filter mixes three texels, not four: the nearer corner and the two beside it. */
function sampleLine({ pixels, columns }: Texture, x: Span, t: number, { color, average }: Paint): void {
  const b = t & 31
  const row = (t >> 5) * columns
  const down = b ? columns : 0
  for (let i = 0, count = x.to - x.from; i < count; i++) {
    const s = coordinate(x, i, columns)
    const a = s & 31
    const at = row + (s >> 5)
    let pixel = pixels[at]
    if (a | b) {
      const right = a ? at + 1 : at
      const p = pixels[right]
      const q = pixels[at + down]
      const far = pixels[right + down]
      if (average && a === 16 && b === 16) pixel = mix(pixel, p, q, far, 8, 8, 8, 8)
      else if (a + b < 32) pixel = mix(pixel, p, q, 0, 32 - a - b, a, b, 0)
      else pixel = mix(far, p, q, 0, a + b - 32, 32 - b, 32 - a, 0)
    }
    line[i] = shade(pixel, color)
  }
}

/** Four pixels by weights that add up to 32, two channels at a time. */
function mix(p: number, q: number, r: number, s: number, i: number, j: number, k: number, l: number): number {
  const even = (p & 0xff00ff) * i + (q & 0xff00ff) * j + (r & 0xff00ff) * k + (s & 0xff00ff) * l
  const odd =
    ((p >> 8) & 0xff00ff) * i +
    ((q >> 8) & 0xff00ff) * j +
    ((r >> 8) & 0xff00ff) * k +
    ((s >> 8) & 0xff00ff) * l
  return (((even + 0x100010) >> 5) & 0xff00ff) | (((odd + 0x100010) << 3) & 0xff00ff00)
}

/** Pixels with less alpha than this are not written at all. */
function leastAlpha({ blend, alphaTest }: Paint): number {
  return blend ? +alphaTest : 32
}

function blended(pixel: number, under: number): number {
  const weight = pixel >>> 27
  const even = Math.imul(pixel & 0xff00ff, weight) + Math.imul(under & 0xff00ff, 32 - weight)
  const odd = Math.imul(pixel & 0xff00, weight) + Math.imul(under & 0xff00, 32 - weight)
  return ((even >> 5) & 0xff00ff) | ((odd >> 5) & 0xff00)
}

/** The blender widens a 16-bit pixel by a shift alone. */
function readWord(view: DataView, at: number): number {
  const word = view.getUint16(at)
  return ((word >> 8) & 0xf8) | ((word << 5) & 0xf800) | ((word << 18) & 0xf80000)
}

/** The usual case of `writeAny`, with nothing to decide but alpha. */
function write16(
  { view, width }: Framebuffer,
  x: number,
  y: number,
  count: number,
  source: Int32Array,
  from: number,
  paint: Paint,
): void {
  const least = leastAlpha(paint)
  const solid = paint.blend ? 255 : 0
  for (let at = 2 * (y * width + x), end = from + count; from < end; from++, at += 2) {
    const pixel = source[from]
    const alpha = pixel >>> 24
    if (alpha >= least)
      view.setUint16(at, wordOfPixel(alpha >= solid ? pixel : blended(pixel, readWord(view, at))) | 1)
  }
}

function writeAny(
  { view, width, format, zBuffer, dither }: Framebuffer,
  x: number,
  y: number,
  count: number,
  source: Int32Array,
  from: number,
  paint: Paint,
): void {
  const { blend, zCompare, zUpdate, depth } = paint
  const least = leastAlpha(paint)
  const isWide = format === 'rgba32'
  for (let at = y * width + x, end = from + count; from < end; from++, at++, x++) {
    let pixel = source[from]
    const alpha = pixel >>> 24
    if (alpha < least || (zCompare && depth >= zBuffer[at])) continue
    if (zUpdate) zBuffer[at] = depth
    if (blend && alpha < 255)
      pixel = blended(pixel, isWide ? view.getInt32(4 * at, true) : readWord(view, 2 * at))
    if (isWide) view.setInt32(4 * at, (pixel & 0xffffff) | COVERED, true)
    else
      view.setUint16(
        2 * at,
        wordOfPixel(dither ? dithered(pixel, MAGIC_SQUARE[(y & 3) * 4 + (x & 3)]) : pixel) | 1,
      )
  }
}

function dithered(pixel: number, threshold: number): number {
  for (let shift = 0; shift < 24; shift += 8) {
    const channel = (pixel >> shift) & 255
    if ((channel & 7) > threshold && channel < 248) pixel += 8 << shift
  }
  return pixel
}

/** Words go to memory as they are. A column past the right edge lands on the next row. */
export function copyRectangle(
  { view, width }: Framebuffer,
  { words, columns, rows }: Texture,
  x: Span,
  y: Span,
  alphaTest: boolean,
): void {
  const pairs = isDirect(x, columns) ? (x.to - x.from) & ~1 : 0
  for (let row = y.from; row < y.to; row++) {
    const first = (coordinate(y, row - y.from, rows) >> 5) * columns
    const at = row * width + x.from
    const count = Math.min(x.to - x.from, view.byteLength / 2 - at)
    let i = count < pairs ? 0 : pairs
    copyPairs(view, 2 * at, words, 2 * (first + (x.start >> 5)), 2 * i, alphaTest)
    for (; i < count; i++) {
      const word = words.getUint16(2 * (first + (coordinate(x, i, columns) >> 5)))
      if (word & 1 || !alphaTest) view.setUint16(2 * (at + i), word)
    }
  }
}

function copyPairs(
  view: DataView,
  at: number,
  words: DataView,
  from: number,
  bytes: number,
  alphaTest: boolean,
): void {
  for (const end = from + bytes; from < end; from += 4, at += 4) {
    let pair = words.getInt32(from, true)
    if (alphaTest) {
      const opaque = Math.imul((pair >> 8) & 0x10001, 0xffff)
      pair = (pair & opaque) | (view.getInt32(at, true) & ~opaque)
    }
    view.setInt32(at, pair, true)
  }
}

/** Stores a pixel, alpha and all, with no blending. */
export function fillRectangle(
  { view, width, format }: Framebuffer,
  x: Pick<Span, 'from' | 'to'>,
  y: Pick<Span, 'from' | 'to'>,
  pixel: number,
): void {
  const isWide = format === 'rgba32'
  const word = wordOfPixel(pixel)
  const cells = isWide ? new Int32Array(view.buffer) : new Uint16Array(view.buffer)
  for (let row = y.from; row < y.to && x.from < x.to; row++)
    cells.fill(isWide ? pixel : (word >> 8) | (word << 8), row * width + x.from, row * width + x.to)
}
