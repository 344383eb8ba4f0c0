import { remember } from './remember.ts'
import { SpriteError } from './error.ts'
import type { Pixels } from './pixel.ts'

export type Encoding = 'raw' | 'rle' | 'compiled'

/** What the generated declarations pin down to literals for one import. */
export interface Shape {
  /** The screen mode, on machines that have them. */
  mode?: number
  encoding: Encoding
  width: number
  height: number
  frameCount: number
  frameName: string
  animationName: string
  boxName?: string
}

export interface Point {
  x: number
  y: number
}

export interface Box extends Point {
  width: number
  height: number
}

export interface Frame<Name extends string = string, BoxName extends string = string> {
  /** Where the frame starts in `data`. Frames that share their pixels share their offset. */
  readonly offset: number
  readonly width: number
  readonly height: number
  /** The point that a draw's x and y place. */
  readonly anchor: Point
  /** The anchor is a point of the art, so a flip mirrors it too. */
  readonly isPivot?: boolean
  /** Named rectangles, from the frame's top left. A frame that has none lacks this field. */
  readonly boxes?: { readonly [Key in BoxName]?: Box }
  readonly name?: Name
  /** Milliseconds. */
  readonly duration: number
}

export type Repeat = 'loop' | 'pingpong' | 'once'

export interface Animation {
  readonly frames: readonly number[]
  /** Milliseconds for each entry of `frames`. */
  readonly durations: readonly number[]
  readonly repeat: Repeat
}

export interface Cost {
  readonly bytes: number
  /** The least and the most machine time that drawing one frame takes, where that is known. */
  readonly best?: number
  readonly worst?: number
  readonly unit?: 'NOPs' | 'cycles'
}

/** What the sprites of all machines share. `Extra` is what a machine adds to each frame. */
export interface Sprite<S extends Shape = Shape, Extra = unknown> {
  /** Never set. A level has `kind: 'level'`. */
  readonly kind?: undefined
  /** The file, relative to the project. */
  readonly name: string
  readonly machine: string
  readonly encoding: S['encoding']
  /** Of the largest frame, in machine pixels. */
  readonly width: S['width']
  readonly height: S['height']
  /** 0xRRGGBB by pen. */
  readonly palette: readonly number[]
  /** The bytes for the real machine. A hot update replaces the array, so it is a sound cache key. */
  readonly data: Uint8Array
  readonly frames: readonly (Frame<S['frameName'], S['boxName'] & string> & Extra)[] & {
    readonly length: S['frameCount']
  }
  readonly animations: { readonly [Name in S['animationName']]: Animation }
  readonly cost: Cost
  /** The drawing code of this encoding. It is not enumerable. */
  readonly codec: Codec
}

/** Screens import no drawing code: each sprite brings its own, so a bundle holds only what it uses. */
export interface Codec<T = Sprite, Target = unknown> {
  /** Its name in the machine's codecs.ts, where that is not the encoding's. */
  name?: string
  /** The names of the draw options that it takes besides the shared ones. */
  options?: readonly string[]
  /** Draws a frame with its top left corner at the whole pixel x, y. */
  draw(target: Target, sprite: T, frame: number, x: number, y: number, options: object): void
  /** The frame as read back from `data`. A transparent pixel has alpha 0. */
  decode(sprite: T, frame: number): Pixels
}

/**
 * Of a union of sprites, only the names that all of them have. Passing each sprite's names through a
 * function's parameter turns their union into an intersection.
 */
export type FrameName<T> = (
  T extends Pick<Sprite, 'frames'> ? (name: T['frames'][number]['name'] & string) => void : never
) extends (name: infer Shared extends string) => void
  ? Shared
  : never

export type FrameRef<T> = number | FrameName<T>

export type AnimationName<T extends Sprite> = keyof T['animations'] & string

/** By a sprite's frames. An atlas may have thousands, and a draw should not search them. */
const indexesByName = /* @__PURE__ */ new WeakMap<Sprite['frames'], Map<string, number>>()

function indexOfName({ frames }: Sprite, wanted: string): number {
  const indexes = remember(indexesByName, frames, () => new Map())
  return remember(indexes, wanted, () => frames.findIndex(({ name }) => name === wanted))
}

/** The number of a frame that is given by number or by name. It throws if there is no such frame. */
export function frameIndex(sprite: Sprite, frame: number | string = 0): number {
  const { frames } = sprite
  const index = typeof frame === 'number' ? frame : indexOfName(sprite, frame)
  if (frames[index]) return index
  throw new SpriteError(`${sprite.name} has no frame ${frame}: use 0 to ${frames.length - 1}`)
}
