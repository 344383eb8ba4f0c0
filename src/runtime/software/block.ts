/** Making, shifting, mirroring and decoding blocks: rectangles of screen bytes with their masks. */
import { flipsX, flipsY, type Flip } from '../options.ts'
import { pixelOf, type Pixels } from '../pixel.ts'
import { ALL_BITS, byteTable, penAt, penBits, pixelsPerByte, type Block, type Planes } from './pixels.ts'

/** All transparent. */
export function createBlock(columns: number, height: number): Block {
  return {
    columns,
    height,
    pixels: new Uint8Array(columns * height),
    mask: new Uint8Array(columns * height).fill(0xff),
  }
}

/** The mask for each byte, when one pen stands for transparent. */
export function maskTable(planes: Planes, transparentPen: number): Uint8Array {
  return byteTable(planes, (pen) => (pen === transparentPen ? ALL_BITS : 0))
}

/** One byte wider, with the pixels moved right by less than a byte. */
export function shiftBlock(block: Block, planes: Planes, shift: number): Block {
  const shifted = createBlock(block.columns + 1, block.height)
  for (let x = 0; x < block.columns * pixelsPerByte(planes); x++) {
    copyPixelColumn(planes, block, x, shifted, x + shift)
  }
  return shifted
}

/** Mirrors the `width` pixels from `left` on. The padding beside them stays where it is. */
export function flipBlock(block: Block, planes: Planes, left: number, width: number, flip: Flip): Block {
  const flipped = createBlock(block.columns, block.height)
  for (let x = 0; x < block.columns * pixelsPerByte(planes); x++) {
    const isMirrored = flipsX(flip) && x >= left && x < left + width
    const toX = isMirrored ? 2 * left + width - 1 - x : x
    copyPixelColumn(planes, block, x, flipped, toX, flipsY(flip))
  }
  return flipped
}

/** Copies the pixels at one x, with their mask, to another x of a block of the same height. */
function copyPixelColumn(
  planes: Planes,
  source: Block,
  fromX: number,
  target: Block,
  toX: number,
  isUpsideDown = false,
): void {
  const byteWidth = pixelsPerByte(planes)
  const fromColumn = Math.floor(fromX / byteWidth)
  const fromPosition = fromX % byteWidth
  const toColumn = Math.floor(toX / byteWidth)
  const toPosition = toX % byteWidth
  const bits = penBits(planes, ALL_BITS, toPosition)
  const merge = (kept: number, copied: number): number =>
    (kept & ~bits) | (((copied << fromPosition) >> toPosition) & bits)
  for (let y = 0; y < source.height; y++) {
    const from = y * source.columns + fromColumn
    const to = (isUpsideDown ? source.height - 1 - y : y) * target.columns + toColumn
    target.pixels[to] = merge(target.pixels[to], source.pixels[from])
    target.mask[to] = merge(target.mask[to], source.mask[from])
  }
}

/** The picture that a block holds, cut to `width` pixels. */
export function blockPixels(block: Block, planes: Planes, width: number, palette: readonly number[]): Pixels {
  const { columns, height } = block
  const byteWidth = pixelsPerByte(planes)
  const pixels = new Uint32Array(width * height)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = y * columns + Math.floor(x / byteWidth)
      const position = x % byteWidth
      const isTransparent = penAt(planes, block.mask[at], position) !== 0
      if (isTransparent) continue
      const pen = penAt(planes, block.pixels[at], position)
      pixels[y * width + x] = pixelOf(palette[pen] ?? 0)
    }
  }
  return { width, height, pixels }
}
