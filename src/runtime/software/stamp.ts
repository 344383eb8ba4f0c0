/** Plots a block of bytes on the screen. Every op is `screen = (screen & mask) ^ pixels`. */
import { contains, type Bounds } from '../bounds.ts'
import type { Block } from './pixels.ts'
import { bitsInside, type Geometry, type Surface } from './surface.ts'

/** A frame made ready to draw, with its pens translated and its op applied. */
export interface Stamp extends Block {
  /** The result of `toWords` for each line of a character row, made when it is first drawn there. */
  wordsByLine: (Int32Array | undefined)[]
}

/** A change to the byte, or the little-endian word, at an offset in screen memory. */
interface MaskedWrite {
  offset: number
  mask: number
  pixels: number
}

const WORD_BYTES = 4

/** A stamp that is wholly inside the clip goes four bytes at a time, which makes a draw about three times as fast. */
export function plot(surface: Surface, stamp: Stamp, column: number, y: number): void {
  const { clip, byteWidth } = surface
  const isInside = contains(clip, column * byteWidth, y, stamp.columns * byteWidth, stamp.height)
  if (!isInside) return plotClipped(surface, stamp, column, y, clip)

  // The layout repeats with each character row of 8 lines, so offsets from a row's top line hold anywhere.
  const line = y & 7
  const rowStart = surface.address(column, y - line)
  stamp.wordsByLine[line] ??= toWords(surface, stamp, line)
  const words = stamp.wordsByLine[line]
  const { view } = surface
  for (let i = 0; i < words.length; i += 3) {
    const at = rowStart + words[i]
    const mask = words[i + 1]
    const pixels = words[i + 2]
    view.setInt32(at, (view.getInt32(at, true) & mask) ^ pixels, true)
  }
}

/** Plots a byte at a time, and leaves out the pixels that are outside the bounds. */
export function plotClipped(surface: Surface, block: Block, left: number, top: number, bounds: Bounds): void {
  const { memory, address, planes, byteWidth } = surface
  const { columns, height, mask, pixels } = block
  const columnStep = address(1, 0)
  const firstColumn = Math.max(0, Math.floor(bounds.left / byteWidth) - left)
  const lastColumn = Math.min(columns, Math.ceil(bounds.right / byteWidth) - left) - 1
  const firstBits = bitsInside(planes, left + firstColumn, bounds)
  const lastBits = bitsInside(planes, left + lastColumn, bounds)
  const endRow = Math.min(height, bounds.bottom - top)
  for (let row = Math.max(0, bounds.top - top); row < endRow; row++) {
    let at = address(left + firstColumn, top + row)
    for (let column = firstColumn; column <= lastColumn; column++) {
      const from = row * columns + column
      const bits = (column === firstColumn ? firstBits : 0xff) & (column === lastColumn ? lastBits : 0xff)
      memory[at] = (memory[at] & (mask[from] | ~bits)) ^ (pixels[from] & bits)
      at += columnStep
    }
  }
}

/** An offset, a mask and pixels for each word of memory that a block changes, when its top is on `line`. */
function toWords(geometry: Geometry, block: Block, line: number): Int32Array {
  const bytes = changedBytes(geometry, block, line)
  // The last word starts early, so that it cannot reach past the end of memory.
  const endOffset = (bytes.at(-1)?.offset ?? 0) + 1
  const lastStart = Math.max(0, endOffset - WORD_BYTES)
  const words: MaskedWrite[] = []
  for (const byte of bytes) {
    let word = words.at(-1)
    if (!word || byte.offset >= word.offset + WORD_BYTES) {
      word = { offset: Math.min(byte.offset, lastStart), mask: ~0, pixels: 0 }
      words.push(word)
    }
    const shift = 8 * (byte.offset - word.offset)
    const clearedBits = byte.mask ^ 0xff
    word.mask &= ~(clearedBits << shift)
    word.pixels |= byte.pixels << shift
  }
  const list: number[] = []
  for (const { offset, mask, pixels } of words) list.push(offset, mask, pixels)
  return new Int32Array(list)
}

/** In the order of their addresses. */
function changedBytes({ address }: Geometry, { columns, mask, pixels }: Block, line: number): MaskedWrite[] {
  const bytes: MaskedWrite[] = []
  for (let at = 0; at < mask.length; at++) {
    if (mask[at] === 0xff && pixels[at] === 0) continue
    const offset = address(at % columns, line + Math.floor(at / columns))
    bytes.push({ offset, mask: mask[at], pixels: pixels[at] })
  }
  return bytes.toSorted((a, b) => a.offset - b.offset)
}
