/**
 * Draws frames four pixels at a time. For that, a frame is first turned into master palette indices with a mask,
 * once for each of the four places within a word at which it starts.
 */
import { contains, type Bounds } from '../bounds.ts'
import { remember } from '../remember.ts'
import { FLIP_COUNT, flipNumber, flipsX, flipsY, type Flip } from '../options.ts'
import { WIDTH, type OhrSprite } from './sprite.ts'

/** In a pen table, a pen that is not drawn. */
export const TRANSPARENT = -1

interface MaskedFrame {
  /** The master palette index that each pen was given. */
  penTable: number[]
  /** Two for each word of the screen: the bits to keep, and then the bits to set. */
  words: Int32Array
  /** The same without the transparent words, each after its distance from the corner. It is made on first use. */
  shownWords: Int32Array | undefined
  /** How many words of the screen a row covers. */
  stride: number
  width: number
  height: number
}

/** By a sprite's data, and then by frame, flip and shift: one for each pen table, newest first. */
export type MaskedFrames = WeakMap<Uint8Array, (MaskedFrame[] | undefined)[]>

const ROW_WORDS = WIDTH / 4
const KEEP_ALL = ~0
/** Enough for the palette swaps of one scene. */
const MAX_VARIANTS = 8

export function blit(screen: Int32Array, frame: MaskedFrame, x: number, y: number, clip: Bounds): void {
  if (contains(clip, x, y, frame.width, frame.height)) blitWhole(screen, frame, y * ROW_WORDS + (x >> 2))
  else blitClipped(screen, frame, x, y, clip)
}

function blitWhole(screen: Int32Array, frame: MaskedFrame, corner: number): void {
  frame.shownWords ??= listShownWords(frame)
  const words = frame.shownWords
  for (let from = 0; from < words.length; from += 3) {
    const at = corner + words[from]
    screen[at] = (screen[at] & words[from + 1]) | words[from + 2]
  }
}

function listShownWords({ words, stride }: MaskedFrame): Int32Array {
  const list: number[] = []
  for (let word = 0; 2 * word < words.length; word++) {
    const distance = Math.floor(word / stride) * ROW_WORDS + (word % stride)
    if (words[2 * word] !== KEEP_ALL) list.push(distance, words[2 * word], words[2 * word + 1])
  }
  return Int32Array.from(list)
}

function blitClipped(screen: Int32Array, frame: MaskedFrame, x: number, y: number, clip: Bounds): void {
  const { words, stride, height } = frame
  const firstWord = Math.max(x, clip.left) >> 2
  const lastWord = (Math.min(x + frame.width, clip.right) - 1) >> 2
  // The bytes of those two words that are inside the clip. The leftmost pixel is the low byte.
  const firstBytes = ~0 << (8 * Math.max(clip.left - 4 * firstWord, 0))
  const lastBytes = ~0 >>> (8 * Math.max(4 * lastWord + 4 - clip.right, 0))
  const bottom = Math.min(y + height, clip.bottom)
  for (let row = Math.max(y, clip.top); row < bottom; row++) {
    let from = ((row - y) * stride + firstWord - (x >> 2)) * 2
    for (let word = firstWord; word <= lastWord; word++, from += 2) {
      const inside = (word === firstWord ? firstBytes : ~0) & (word === lastWord ? lastBytes : ~0)
      const at = row * ROW_WORDS + word
      screen[at] = (screen[at] & (words[from] | ~inside)) | (words[from + 1] & inside)
    }
  }
}

/** `shift` is the place within a word at which the frame starts. */
export function maskedFrameOf(
  cache: MaskedFrames,
  sprite: OhrSprite,
  frame: number,
  shift: number,
  flip: Flip | undefined,
  penTable: number[],
): MaskedFrame {
  const byFrame = remember(cache, sprite.data, () => [])
  const key = (frame * FLIP_COUNT + flipNumber(flip)) * 4 + shift
  byFrame[key] ??= []
  const variants = byFrame[key]
  for (const variant of variants) {
    if (variant.penTable === penTable) return variant
  }
  return (
    adoptVariant(variants, penTable) ?? addVariant(variants, maskFrame(sprite, frame, shift, flip, penTable))
  )
}

/** Pen tables are made anew after each `clear` and mostly come out as before, so an older variant may serve. */
function adoptVariant(variants: MaskedFrame[], penTable: number[]): MaskedFrame | undefined {
  const equal = variants.find((variant) => variant.penTable.every((index, pen) => index === penTable[pen]))
  if (equal) equal.penTable = penTable
  return equal
}

function addVariant(variants: MaskedFrame[], variant: MaskedFrame): MaskedFrame {
  variants.unshift(variant)
  variants.splice(MAX_VARIANTS)
  return variant
}

function maskFrame(
  { data, frames }: OhrSprite,
  frame: number,
  shift: number,
  flip: Flip | undefined,
  penTable: number[],
): MaskedFrame {
  const { offset, width, height } = frames[frame]
  const stride = (width + shift + 3) >> 2
  const words = new Int32Array(stride * height * 2)
  for (let at = 0; at < words.length; at += 2) words[at] = KEEP_ALL

  const bytes = new Uint8Array(words.buffer)
  const isMirrored = flipsX(flip)
  for (let y = 0; y < height; y++) {
    const row = flipsY(flip) ? height - 1 - y : y
    for (let x = 0; x < width; x++) {
      const column = isMirrored ? width - 1 - x : x
      const index = penTable[data[offset + row * width + column]]
      if (index === TRANSPARENT) continue
      const shiftedX = x + shift
      const maskAt = (y * stride + (shiftedX >> 2)) * 8 + (shiftedX & 3)
      bytes[maskAt] = 0
      bytes[maskAt + 4] = index
    }
  }
  return { penTable, words, shownWords: undefined, stride, width, height }
}
