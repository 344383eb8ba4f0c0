import type { Bitmap } from '../image/picture.ts'
import type { Animation, Point } from '../runtime/sprite.ts'

export interface SheetFrame {
  /** Which of the sheet's `images` it shows. */
  image: number
  name?: string
  duration: number
  anchor: Point
}

/** A picture cut into frames, still in its source colors. Pixels of the `key` color have alpha 0. */
export interface Sheet {
  /** What gets encoded, once each, in order of first use. With `dedupe` or fallbacks, frames share one. */
  images: Bitmap[]
  frames: SheetFrame[]
  animations: Map<string, Animation>
  /** The pixel, alpha included, that each of the `indices` stands for. */
  palette?: number[]
}
