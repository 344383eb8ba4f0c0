/**
 * The RDP's texture rectangles: sampling, the scissor, blending and copy mode.
 * Texture coordinates, s across and t down, count 32nds of a texel.
 *
 * Source: https://github.com/ata4/angrylion-rdp-plus.
 */
import { combine, type Combiner } from './combiner.ts'
import { shiftedWord, wordOfPixel } from './formats.ts'
import { blendPremultiplied, premultiply } from './premultiplied.ts'
import type { Recoloring } from './recolor.ts'
import type { Texture } from './texture.ts'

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
  /** The memory again, for reading in either byte order. */
  readonly view: DataView
  readonly words: Uint16Array
  /** The `zdepth` of each pixel; 65535 where nothing has written it. */
  readonly zBuffer: Uint16Array
  /** The magic-square dither, on a 16-bit screen. */
  dither: boolean
}

export interface Paint extends RenderMode, Combiner {
  recoloring: Recoloring | undefined
  depth: number
}

/** A rectangle along one axis. `to` is exclusive. */
export interface PixelRange {
  from: number
  to: number
}

/** A textured rectangle along one axis. */
export interface Span extends PixelRange {
  /** The first pixel's texture coordinate, in 32nds of a texel. */
  start: number
  /** From one pixel to the next, in 1024ths of a texel. */
  step: number
  /** The 1024ths of a texel that `start` leaves over, where the RDP's scissor has cut the span. */
  remainder: number
}

/** A 32-bit pixel's last byte is coverage, not alpha, and a rectangle covers its pixels whole. */
export const COVERED = 0xe0 << 24

/** The dither's thresholds, for a square of 4x4 pixels. */
const MAGIC_SQUARE = [0, 6, 1, 7, 4, 2, 5, 3, 3, 5, 2, 4, 7, 1, 6, 0]

export const MAX_SIDE = 4096

/** A span's `step` when it is not scaled. */
export const UNIT_STEP = 1024

/** The row of pixels that is sampled, combined and then written. */
const lineBuffer = /* @__PURE__ */ new Int32Array(MAX_SIDE)

/** The texture coordinate of a span's nth pixel, clamped to the texture. */
function coordinate({ start, step, remainder }: Span, pixel: number, texels: number): number {
  return Math.max(0, Math.min(start + ((pixel * step + remainder) >> 5), 32 * texels - 32))
}

/** What the RDP's scissor leaves of a span. Unlike the library's, it moves no texel. */
export function cutSpan(span: Span, min: number, max: number): Span {
  if (span.from >= min && span.to <= max) return span
  const from = Math.max(span.from, min)
  const skipped = (from - span.from) * span.step
  const to = Math.max(from, Math.min(span.to, max))
  return { from, to, start: span.start + (skipped >> 5), step: span.step, remainder: skipped & 31 }
}

/** Whether the span steps from texel to texel and stays within the texture. */
function isDirect({ from, to, start, step }: Span, texels: number): boolean {
  return step === UNIT_STEP && start >= 0 && (start >> 5) + to - from <= texels
}

export function paintRectangle(target: Framebuffer, texture: Texture, x: Span, y: Span, paint: Paint): void {
  const { columns, rows } = texture
  const { words, width, format, dither } = target
  const isPlain = format === 'rgba16' && !dither && !paint.zCompare && !paint.zUpdate
  const isUnfiltered = (x.start & 31) === 0 && isDirect(x, columns)
  const premultiplied =
    isPlain && isUnfiltered ? premultiply(texture, paint, minAlphaOf(paint), paint.blend) : undefined
  for (let row = y.from; row < y.to; row++) {
    const t = coordinate(y, row - y.from, rows)
    if (premultiplied && (t & 31) === 0) {
      const firstTexel = (t >> 5) * columns + (x.start >> 5)
      blendPremultiplied(words, row * width + x.from, x.to - x.from, premultiplied, firstTexel)
    } else {
      sampleLine(texture, x, t, paint.average)
      combineLine(x.to - x.from, paint)
      writeLine(target, x, row, paint)
    }
  }
}

/** The console's filter mixes three texels, not four: the nearer corner and the two beside it. */
function sampleLine({ pixels, columns }: Texture, x: Span, t: number, average: boolean): void {
  const line = lineBuffer
  const { start, step, remainder } = x
  const maxS = 32 * columns - 32
  const tFraction = t & 31
  const row = (t >> 5) * columns
  const toNextRow = tFraction ? columns : 0
  for (let i = 0, count = x.to - x.from; i < count; i++) {
    const s = Math.max(0, Math.min(start + ((Math.imul(i, step) + remainder) >> 5), maxS))
    const sFraction = s & 31
    const at = row + (s >> 5)
    const right = sFraction ? at + 1 : at
    const near = pixels[at]
    const beside = pixels[right]
    const below = pixels[at + toNextRow]
    const far = pixels[right + toNextRow]
    const isFlat = ((near ^ beside) | (near ^ below) | (near ^ far)) === 0
    let pixel = near
    if (!isFlat) {
      const isMean = average && sFraction === 16 && tFraction === 16
      const farWeight = isMean ? 8 : Math.max(sFraction + tFraction - 32, 0)
      const redBlue = mix(near, beside, below, far, sFraction, tFraction, farWeight)
      const greenAlpha = mix(near >> 8, beside >> 8, below >> 8, far >> 8, sFraction, tFraction, farWeight)
      pixel = redBlue | (greenAlpha << 8)
    }
    line[i] = pixel
  }
}

/** Art has long runs of one color, and each is combined once. */
function combineLine(count: number, combiner: Combiner): void {
  const line = lineBuffer
  let texel = 0
  let combined = combine(texel, combiner)
  for (let i = 0; i < count; i++) {
    if (line[i] !== texel) {
      texel = line[i]
      combined = combine(texel, combiner)
    }
    line[i] = combined
  }
}

/**
 * Mixes bytes 0 and 2 of four texels, by weights that add up to 32. The far texel's weight settles the
 * other three.
 */
function mix(
  near: number,
  beside: number,
  below: number,
  far: number,
  sFraction: number,
  tFraction: number,
  farWeight: number,
): number {
  const sum =
    Math.imul(near & 0xff00ff, 32 - sFraction - tFraction + farWeight) +
    Math.imul(beside & 0xff00ff, sFraction - farWeight) +
    Math.imul(below & 0xff00ff, tFraction - farWeight) +
    Math.imul(far & 0xff00ff, farWeight)
  const rounding = 0x100010
  return ((sum + rounding) >> 5) & 0xff00ff
}

/** Pixels with less alpha than this are not written at all. */
function minAlphaOf({ blend, alphaTest }: Paint): number {
  if (!blend) return 32
  return alphaTest ? 1 : 0
}

function writeLine(
  { view, width, format, zBuffer, dither }: Framebuffer,
  { from, to }: Span,
  y: number,
  paint: Paint,
): void {
  const { blend, zCompare, zUpdate, depth } = paint
  const line = lineBuffer
  const minAlpha = minAlphaOf(paint)
  const is32Bit = format === 'rgba32'
  for (let x = from, at = y * width + from; x < to; x++, at++) {
    let pixel = line[x - from]
    const alpha = (pixel >> 24) & 255
    if (alpha < minAlpha || (zCompare && depth >= zBuffer[at])) continue
    if (zUpdate) zBuffer[at] = depth
    if (blend && alpha < 255) {
      // The blender widens a 16-bit pixel by a shift alone.
      const under = is32Bit ? view.getInt32(4 * at, true) : shiftedWord(view.getUint16(2 * at))
      pixel = blendOver(pixel, under, alpha >> 3)
    }
    if (is32Bit) {
      view.setInt32(4 * at, (pixel & 0xffffff) | COVERED, true)
    } else {
      if (dither) pixel = dithered(pixel, MAGIC_SQUARE[(y & 3) * 4 + (x & 3)])
      // The last bit of a 16-bit pixel is its coverage.
      view.setUint16(2 * at, wordOfPixel(pixel) | 1)
    }
  }
}

/** `weight` is the pixel's share, in 32nds. */
function blendOver(pixel: number, under: number, weight: number): number {
  const redBlue = Math.imul(pixel & 0xff00ff, weight) + Math.imul(under & 0xff00ff, 32 - weight)
  const green = Math.imul(pixel & 0xff00, weight) + Math.imul(under & 0xff00, 32 - weight)
  return ((redBlue >> 5) & 0xff00ff) | ((green >> 5) & 0xff00)
}

/** Rounds each channel up to the next 5-bit level, if the three bits that it will lose pass the threshold. */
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
  const pairable = isDirect(x, columns) ? (x.to - x.from) & ~1 : 0
  for (let row = y.from; row < y.to; row++) {
    const firstTexel = (coordinate(y, row - y.from, rows) >> 5) * columns
    const at = row * width + x.from
    const count = Math.min(x.to - x.from, view.byteLength / 2 - at)
    const paired = count < pairable ? 0 : pairable
    copyPairs(view, 2 * at, words, 2 * (firstTexel + (x.start >> 5)), 2 * paired, alphaTest)
    for (let i = paired; i < count; i++) {
      const word = words.getUint16(2 * (firstTexel + (coordinate(x, i, columns) >> 5)))
      if (word & 1 || !alphaTest) view.setUint16(2 * (at + i), word)
    }
  }
}

/** Copies two texels at a time, for speed. `at` and `from` count bytes. */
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
      // Read little-endian, the two alpha bits are bits 8 and 24. Each becomes a mask for its texel.
      const opaque = Math.imul((pair >> 8) & 0x10001, 0xffff)
      pair = (pair & opaque) | (view.getInt32(at, true) & ~opaque)
    }
    view.setInt32(at, pair, true)
  }
}

/** Stores a pixel, alpha and all, with no blending. */
export function fillRectangle(
  { words, width, format }: Framebuffer,
  x: PixelRange,
  y: PixelRange,
  pixel: number,
): void {
  const is32Bit = format === 'rgba32'
  const word = wordOfPixel(pixel)
  const bigEndianWord = (word >> 8) | (word << 8)
  const pixels = is32Bit ? new Int32Array(words.buffer) : words
  const value = is32Bit ? pixel : bigEndianWord
  for (let row = y.from; row < y.to && x.from < x.to; row++)
    pixels.fill(value, row * width + x.from, row * width + x.to)
}
