/**
 * PNG's five filters. A row starts with the number of its filter, and stores each byte less a prediction from
 * the same byte of the pixels around it. Those beyond the picture count as 0.
 *
 *   corner  up
 *   left    (this pixel)
 *
 * A filter that looks left goes along the row once for each byte of a pixel, so that `left` and `corner` stay
 * in variables. Sums wrap at 256.
 */
import { viewOf } from '../../bytes.ts'
import { damaged } from '../damage.ts'

/** `step` is the number of bytes in a pixel. */
type Unfilter = (row: Uint8Array, above: Uint8Array, step: number) => void

/** By their number in the file. */
const UNFILTERS: Unfilter[] = [undoNone, undoSub, undoUp, undoAverage, undoPaeth]
const NONE = 0
const SUB = 1
const UP = 2
const AVERAGE = 3

const WORD_BYTES = 4
/** All of each byte in a word but its top bit. */
const LOW_BITS = 0x7f7f7f7f

/**
 * Gives the rows end to end, without their filter bytes. It overwrites `stored`, since on a large sheet fresh
 * memory costs as much as the filters.
 */
export function unfilter(stored: Uint8Array, rowBytes: number, pixelBytes: number): Uint8Array {
  const height = stored.length / (1 + rowBytes)
  const view = viewOf(stored)
  let above: Uint8Array = new Uint8Array(rowBytes)
  for (let y = 0; y < height; y++) {
    const start = y * (1 + rowBytes)
    const filter = stored[start]
    const undo = UNFILTERS.at(filter)
    if (!undo) throw damaged('a row has an unknown filter')
    stored.copyWithin(y * rowBytes, start + 1, start + 1 + rowBytes)
    const row = stored.subarray(y * rowBytes, (y + 1) * rowBytes)
    const goesByWord = pixelBytes === WORD_BYTES && filter !== NONE && y > 0
    if (goesByWord) undoByWord(filter, view, y * rowBytes, rowBytes)
    else undo(row, above, pixelBytes)
    above = row
  }
  return stored.subarray(0, height * rowBytes)
}

function undoNone(): void {}

function undoSub(row: Uint8Array, _above: Uint8Array, step: number): void {
  const { length } = row
  for (let first = 0; first < step; first++) {
    let left = 0
    for (let at = first; at < length; at += step) {
      left = (row[at] + left) & 255
      row[at] = left
    }
  }
}

function undoUp(row: Uint8Array, above: Uint8Array): void {
  const { length } = row
  for (let at = 0; at < length; at++) row[at] += above[at]
}

function undoAverage(row: Uint8Array, above: Uint8Array, step: number): void {
  const { length } = row
  for (let first = 0; first < step; first++) {
    let left = 0
    for (let at = first; at < length; at += step) {
      left = (row[at] + ((left + above[at]) >> 1)) & 255
      row[at] = left
    }
  }
}

function undoPaeth(row: Uint8Array, above: Uint8Array, step: number): void {
  const { length } = row
  for (let first = 0; first < step; first++) {
    let left = 0
    let corner = 0
    for (let at = first; at < length; at += step) {
      const up = above[at]
      left = (row[at] + paethPredictor(left, up, corner)) & 255
      row[at] = left
      corner = up
    }
  }
}

/** Large sheets are mostly RGBA, so a row of that which has one above goes a whole pixel at a time. */
function undoByWord(filter: number, rows: DataView, start: number, rowBytes: number): void {
  let left = 0
  let corner = 0
  for (let at = start; at < start + rowBytes; at += WORD_BYTES) {
    const up = filter === SUB ? 0 : rows.getInt32(at - rowBytes, true)
    left = addBytewise(rows.getInt32(at, true), predictPixel(filter, left, up, corner))
    rows.setInt32(at, left, true)
    corner = up
  }
}

function predictPixel(filter: number, left: number, up: number, corner: number): number {
  if (filter === SUB) return left
  if (filter === UP) return up
  if (filter === AVERAGE) return averageBytewise(left, up)
  // Most of a drawing is flat color or a straight edge, where Paeth's filter needs no arithmetic.
  if (up === corner) return left
  if (left === corner) return up
  let pixel = 0
  for (let shift = 0; shift < 32; shift += 8)
    pixel |= paethPredictor((left >> shift) & 255, (up >> shift) & 255, (corner >> shift) & 255) << shift
  return pixel
}

/** Adds four pairs of bytes. Their top bits are added apart, so that nothing carries into the next byte. */
function addBytewise(a: number, b: number): number {
  return ((a & LOW_BITS) + (b & LOW_BITS)) ^ ((a ^ b) & ~LOW_BITS)
}

/** The bits that both have count whole, and those that one has count half. */
function averageBytewise(a: number, b: number): number {
  return ((a & b) + (((a ^ b) >> 1) & LOW_BITS)) | 0
}

/** Whichever of the three is nearest to left + up - corner, and the first of them in a tie. */
export function paethPredictor(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner)
  const toUp = Math.abs(left - corner)
  const toCorner = Math.abs(left + up - 2 * corner)
  if (toLeft <= toUp && toLeft <= toCorner) return left
  return toUp <= toCorner ? up : corner
}
