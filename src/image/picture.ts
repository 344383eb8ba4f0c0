import type { Pixels } from '../runtime/pixel.ts'
import type { Animation, Point } from '../runtime/sprite.ts'
import type { Layout } from '../sheet/layout.ts'

export interface Bitmap extends Pixels {
  /** The file's own pen numbers, one a pixel, where it has them. */
  indices?: Uint8Array
}

export interface PictureFrame extends Bitmap {
  name?: string
  /** Milliseconds. */
  duration?: number
  anchor?: Point
}

/** What every reader gives. A still picture has one frame. */
export interface Picture {
  frames: PictureFrame[]
  animations?: Map<string, Animation>
  /** The pixel, alpha included, that each of the `indices` stands for. */
  palette?: number[]
  /** What the frames' names, or else their positions, belong to. `layout=` replaces it. */
  layout?: Layout
}
