/** Aseprite's slices, which its own files and its JSON sheets both have. They give boxes and anchors. */
import { SpriteError } from '../../runtime/error.ts'
import { MAX_FRAMES } from '../limits.ts'
import type { NamedBox, PictureFrame } from './picture.ts'

export interface SliceKey extends NamedBox {
  /** It holds from this frame until the next key. A key without a size hides the slice. */
  frame: number
}

/** A slice of a few bytes can be in every frame. */
const MAX_BOXES = 64 * MAX_FRAMES

/**
 * What the slices, each a list of keys, say of these frames of their file. The first slice that has a pivot
 * gives the anchor.
 */
export function sliceMarks(
  slices: readonly SliceKey[][],
  frameNumbers: readonly number[],
): Pick<PictureFrame, 'boxes' | 'anchor'>[] {
  if (slices.length * frameNumbers.length > MAX_BOXES) {
    throw new SpriteError(`the slices are over the limit of ${MAX_BOXES} in all frames. Remove some.`)
  }
  const ordered = slices.map((keys) => keys.toSorted((a, b) => a.frame - b.frame))
  const anchoring = ordered.find(hasPivot) ?? []
  return frameNumbers.map((frame) => {
    const key = shownKey(anchoring, frame)
    return {
      boxes: ordered.flatMap((keys) => shownKey(keys, frame) ?? []),
      anchor: key?.pivot && { x: key.x + key.pivot.x, y: key.y + key.pivot.y },
    }
  })
}

export function hasPivot(keys: readonly SliceKey[]): boolean {
  return keys.some(({ pivot }) => pivot)
}

/** Keys are in the order of their frames. A hit box may have one in every frame, so this is a binary search. */
function shownKey(keys: readonly SliceKey[], frame: number): SliceKey | undefined {
  let [started, limit] = [0, keys.length]
  while (started < limit) {
    const middle = (started + limit) >> 1
    if (keys[middle].frame <= frame) started = middle + 1
    else limit = middle
  }
  const key = started > 0 ? keys[started - 1] : undefined
  return key && key.width > 0 && key.height > 0 ? key : undefined
}
