/** What the cartridges and discs that show a sprite play, and where. */
import { suggest } from '../options/suggest.ts'
import { loopOfAll, playOrder } from '../runtime/animate.ts'
import { SpriteError } from '../runtime/error.ts'
import type { Animation, Point, Sprite } from '../runtime/sprite.ts'

/** One cycle of the animation named, or of each in turn. */
export function showreel(sprite: Sprite, name: string | undefined): { frame: number; duration: number }[] {
  const named = new Map<string, Animation>(Object.entries(sprite.animations))
  const chosen = name === undefined ? undefined : named.get(name)
  if (name !== undefined && !chosen)
    throw new SpriteError(`${sprite.name} has no animation ${name}. ${suggest(name, [...named.keys()])}`)
  const played = chosen ? [chosen] : named.size > 0 ? [...named.values()] : [loopOfAll(sprite.frames)]
  return played.flatMap((animation) =>
    playOrder(animation).map((step) => ({
      frame: animation.frames[step],
      duration: animation.durations[step],
    })),
  )
}

/** The anchor stays put, as near to the top left corner as leaves every frame whole. */
export function anchorPlace({ frames }: Sprite): Point {
  const furthest = (axis: 'x' | 'y'): number => Math.max(...frames.map(({ anchor }) => anchor[axis]))
  return { x: furthest('x'), y: furthest('y') }
}
