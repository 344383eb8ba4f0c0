import { boundsAt, intersect, isEmpty, type Bounds } from './bounds.ts'
import { remember } from './remember.ts'
import type { Placed } from './compound.ts'
import { SpriteError } from './error.ts'
import { anchorOf, FLIP_COUNT, flipNumber, flipsX, flipsY, type Flip } from './options.ts'
import { frameIndex, type Box, type Point, type Sprite } from './sprite.ts'

export interface Collider<T extends Sprite = Sprite> extends Placed<T> {
  /** As it is drawn. */
  flip?: Flip
  /** One of the frame's `boxes`, which counts in place of its outline. A frame without it touches nothing. */
  hitbox?: keyof NonNullable<NoInfer<T>['frames'][number]['boxes']> & string
}

/** A bit for each opaque pixel, leftmost highest. Each row has a spare word, so that reads may straddle. */
interface OpacityMask {
  words: Int32Array
  /** Words in a row. */
  stride: number
}

/** Gives 32 pixels of a row from x on, as bits. x and y are on the screen, and inside the collider's bounds. */
type RowBits = (x: number, y: number) => number

const ALL_BITS = ~0

/** By a sprite's data, and then by frame and flip. */
const masksByData = /* @__PURE__ */ new WeakMap<Uint8Array, (OpacityMask | undefined)[]>()

/** Whether two placed sprites, or any of two lists, share an opaque pixel, or with `box` just overlap. */
export function collides<A extends Sprite, B extends Sprite>(
  a: Collider<A> | readonly Collider<A>[],
  b: Collider<B> | readonly Collider<B>[],
  test?: 'pixel' | 'box',
): boolean
export function collides(
  a: Collider | readonly Collider[],
  b: Collider | readonly Collider[],
  test?: 'pixel' | 'box',
): boolean {
  if (!('sprite' in a)) return a.some((part) => collides(part, b, test))
  if (!('sprite' in b)) return b.some((part) => collides(a, part, test))

  const boundsA = screenBounds(a)
  const boundsB = screenBounds(b)
  const overlap = intersect(boundsA, boundsB)
  if (isEmpty(overlap)) return false
  return test === 'box' || shareAPixel(rowBits(a, boundsA), rowBits(b, boundsB), overlap)
}

/** Where the frame is, or its hitbox. */
function screenBounds({ sprite, x, y, frame: frameRef, flip, hitbox }: Collider): Bounds {
  const index = frameIndex(sprite, frameRef)
  const frame = sprite.frames[index]
  const anchor = anchorOf(frame, flip)
  const left = Math.floor(x) - anchor.x
  const top = Math.floor(y) - anchor.y
  if (hitbox === undefined) return boundsAt(left, top, frame.width, frame.height)

  const box = namedBox(sprite, index, hitbox)
  const inset: Point = {
    x: flipsX(flip) ? frame.width - box.x - box.width : box.x,
    y: flipsY(flip) ? frame.height - box.y - box.height : box.y,
  }
  return boundsAt(left + inset.x, top + inset.y, box.width, box.height)
}

/** It is empty in a frame that lacks it, as a sword's is between blows. */
function namedBox({ name, frames }: Sprite, frame: number, wanted: string): Box {
  const { boxes = {} } = frames[frame]
  const box = Object.hasOwn(boxes, wanted) ? boxes[wanted] : undefined
  if (box) return box
  if (frames.some((other) => Object.hasOwn(other.boxes ?? {}, wanted)))
    return { x: 0, y: 0, width: 0, height: 0 }

  const known = [...new Set(frames.flatMap((other) => Object.keys(other.boxes ?? {})))].join(', ')
  const advice = known ? `use ${known}` : 'define it with boxes='
  throw new SpriteError(`${name} has no box ${wanted}: ${advice}`)
}

function shareAPixel(bitsOfA: RowBits, bitsOfB: RowBits, { left, top, right, bottom }: Bounds): boolean {
  for (let x = left; x < right; x += 32) {
    const inside = ALL_BITS << Math.max(x + 32 - right, 0)
    for (let y = top; y < bottom; y++) {
      if (bitsOfA(x, y) & bitsOfB(x, y) & inside) return true
    }
  }
  return false
}

function rowBits({ sprite, frame, flip, hitbox }: Collider, { left, top }: Bounds): RowBits {
  if (hitbox !== undefined) return () => ALL_BITS
  const mask = maskOf(sprite, frameIndex(sprite, frame), flip)
  return (x, y) => bitsAt(mask, x - left, y - top)
}

/** The 32 pixels of a row from x on, which may lie in two words. */
function bitsAt({ words, stride }: OpacityMask, x: number, y: number): number {
  const at = y * stride + (x >> 5)
  const shift = x & 31
  // JavaScript takes a shift by 32 as a shift by 0.
  if (shift === 0) return words[at]
  return (words[at] << shift) | (words[at + 1] >>> (32 - shift))
}

function maskOf(sprite: Sprite, frame: number, flip?: Flip): OpacityMask {
  const masks = remember(masksByData, sprite.data, () => [])
  const at = frame * FLIP_COUNT + flipNumber(flip)
  masks[at] ??= decodeMask(sprite, frame, flip)
  return masks[at]
}

function decodeMask(sprite: Sprite, frame: number, flip?: Flip): OpacityMask {
  const { width, height } = sprite.frames[frame]
  const decoded = sprite.codec.decode(sprite, frame)
  const stride = Math.ceil(width / 32) + 1
  const words = new Int32Array(stride * height)
  for (let y = 0; y < height; y++) {
    const row = flipsY(flip) ? height - 1 - y : y
    for (let x = 0; x < width; x++) {
      const column = flipsX(flip) ? width - 1 - x : x
      const alpha = decoded.pixels[row * decoded.width + column] >>> 24
      if (alpha > 0) words[y * stride + (x >> 5)] |= 1 << (31 - (x & 31))
    }
  }
  return { words, stride }
}
