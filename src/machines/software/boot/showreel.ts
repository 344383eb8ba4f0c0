/** A showreel is what a cartridge or a disc plays of a sprite: which frames, for how long, and where. */
import { word, type Schema } from '../../../core/options/schema.ts'
import { suggest } from '../../../core/options/suggest.ts'
import { sliceAt } from '../../../emit/bin.ts'
import { loopOfAll, playOrder } from '../../../runtime/animate.ts'
import { SpriteError } from '../../../runtime/error.ts'
import { columnsOf, pixelsPerByte, type Planes } from '../../../runtime/software/pixels.ts'
import type { SoftwareSprite } from '../../../runtime/software/sprite.ts'
import type { Animation, Point, Sprite } from '../../../runtime/sprite.ts'
import type { Copy } from '../copies.ts'

export const showreelSchema = {
  animation: { ...word, help: 'The animation to play. Unless given, all play in turn.' },
} satisfies Schema

export interface ShowreelStep {
  frame: number
  /** In milliseconds. */
  duration: number
}

/** One cycle of the animation named, or of each in turn. */
export function showreel(sprite: Sprite, name: string | undefined): ShowreelStep[] {
  const animations = new Map<string, Animation>(Object.entries(sprite.animations))
  return animationsToPlay({ ...sprite, animations }, name).flatMap((animation) =>
    playOrder(animation).map((step) => ({
      frame: animation.frames[step],
      duration: animation.durations[step],
    })),
  )
}

/** A sprite, or the sheet that will become one. */
interface Animated {
  name: string
  frames: readonly { duration: number }[]
  animations: Map<string, Animation>
}

export function animationsToPlay(sprite: Animated, name: string | undefined): Animation[] {
  const { animations } = sprite
  if (name === undefined) return animations.size > 0 ? [...animations.values()] : [loopOfAll(sprite.frames)]
  const chosen = animations.get(name)
  if (!chosen)
    throw new SpriteError(`${sprite.name} has no animation ${name}. ${suggest(name, [...animations.keys()])}`)
  return [chosen]
}

/** The anchor stays put, as near to the screen's top left corner as leaves every frame whole. */
export function anchorPlace({ frames }: Sprite): Point {
  return {
    x: Math.max(...frames.map(({ anchor }) => anchor.x)),
    y: Math.max(...frames.map(({ anchor }) => anchor.y)),
  }
}

/** Where a frame's top left corner is, with its anchor at `place`. */
export function cornerOf({ frames }: Sprite, frame: number, place: Point): Point {
  const { anchor } = frames[frame]
  return { x: place.x - anchor.x, y: place.y - anchor.y }
}

/** Cuts the data at these offsets, and gives a function that finds the piece that starts at one of them. */
export function piecesAt({ data }: Sprite, offsets: number[]): (offset: number) => Uint8Array {
  const pieces = new Map(sliceAt(data, offsets).map((bytes, i) => [offsets[i], bytes]))
  return (offset) => pieces.get(offset) as Uint8Array
}

export interface PlacedCopy extends Copy {
  /** The byte of the screen's line that it starts in. */
  column: number
  /** Where the code for this place starts in the data, if the sprite is compiled. */
  entry?: number
}

/** What draws a software sprite's frame with its top left corner at this pixel. */
export function copyAt(sprite: SoftwareSprite, planes: Planes, frame: number, { x, y }: Point): PlacedCopy {
  const { width, height, offset, shifts, entries } = sprite.frames[frame]
  const shift = sprite.preshift ? x % pixelsPerByte(planes) : 0
  return {
    offset: shifts?.[shift] ?? offset,
    columns: columnsOf(planes, width + shift),
    height,
    column: Math.floor(x / pixelsPerByte(planes)),
    entry: entries?.[shift][y & 7],
  }
}
