import { loopOfAll, namedAnimation } from '../../animate.ts'
import type { Sprite } from '../../sprite.ts'
import { animationFunction, frameAfter, type AnimationFunction } from './animation.ts'

/** Which frame shows. Sprites whose shared CharSet holds one frame have one player, and so keep in step. */
export interface Player {
  frame: number
  playing?: { name: string | undefined; since: number; steps: AnimationFunction; frames: unknown }
}

export function play(player: Player, art: Sprite, name: string | undefined, since: number): void {
  const steps = animationFunction(name === undefined ? loopOfAll(art.frames) : namedAnimation(art, name))
  player.playing = { name, since, steps, frames: art.frames }
}

/** A hot update may have changed the animation, or taken away it or the frame. */
export function currentFrame(player: Player, art: Sprite, ticks: number): number {
  const { playing } = player
  if (playing && playing.frames !== art.frames) {
    player.playing = undefined
    if (playing.name === undefined || Object.hasOwn(art.animations, playing.name))
      play(player, art, playing.name, playing.since)
  }
  if (player.playing) player.frame = frameAfter(player.playing.steps, ticks - player.playing.since)
  return Math.min(player.frame, art.frames.length - 1)
}
