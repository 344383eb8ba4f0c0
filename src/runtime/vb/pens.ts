/** A frame as a pen for each pixel, read back from the CHARs of its layers. */
import { remember } from '../remember.ts'
import { planesOf, valueReader, viewOf, type VbSprite } from './sprite.ts'
import { LON } from './vip.ts'

export const NO_PEN = -1
export const LEVEL_COUNT = 4
/** A sprite's `palette` has this much more red for each level. */
export const RED_PER_LEVEL = 85

export interface FramePens {
  /** Row by row. Pen 0 is opaque black. */
  pens: Int8Array
  /** The pens that occur in it. */
  used: number[]
}

/** By a sprite's data, and then by `2 * frame`, plus 1 for the right eye. */
const pensByData = /* @__PURE__ */ new WeakMap<Uint8Array, (FramePens | undefined)[]>()

/** What the left eye sees, or the right where `eyes` lacks LON. */
export function pensOf(sprite: VbSprite, frame: number, eyes: number): FramePens {
  const frames = remember(pensByData, sprite.data, () => [])
  const key = 2 * frame + (eyes & LON ? 0 : 1)
  frames[key] ??= readPens(sprite, frame, eyes)
  return frames[key]
}

/** The two phases of a blend add up to its pen. */
export function readPens(sprite: VbSprite, frame: number, eyes: number): FramePens {
  const { width, height } = sprite.frames[frame]
  const pens = new Int8Array(width * height).fill(NO_PEN)
  const eye = eyes & LON || eyes
  for (const plane of planesOf(sprite).filter((other) => other.eyes & eye)) {
    const readFirstPhase = valueReader(sprite, plane, frame)
    const readSecondPhase = valueReader(sprite, plane, viewOf(sprite, frame, 1))
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        const pen = readFirstPhase(x, y) + (sprite.blend ? readSecondPhase(x, y) : 0)
        if (pen) pens[at] = plane.isBlack ? 0 : pen
      }
    }
  }
  return { pens, used: [...sprite.palette.keys()].filter((pen) => pens.includes(pen)) }
}

/**
 * The pen, of `count` from black to the brightest, that shows a color. It goes by the color's red, or by its
 * Rec. 601 luminance where that is more, so that a green shows too.
 */
export function nearestPen(color: number, count: number): number {
  const red = color >> 16
  const luminance = 0.299 * red + 0.587 * ((color >> 8) & 255) + 0.114 * (color & 255)
  return Math.round((Math.max(red, luminance) * (count - 1)) / 255)
}

export function colorOfLevel(level: number): number {
  return (level * RED_PER_LEVEL) << 16
}
