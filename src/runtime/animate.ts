import { SpriteError } from './error.ts'
import type { Animation, AnimationName, Repeat, Sprite } from './sprite.ts'

/** One cycle of an animation, as places in its `frames`: a ping-pong of four is 0, 1, 2, 3, 2, 1. */
export function playOrder({ frames, repeat }: Animation): number[] {
  return Array.from({ length: stepCount(frames.length, repeat) }, (_, step) => placeOf(step, frames.length))
}

/** A ping-pong shows its two ends once in a cycle, and the rest twice. */
function stepCount(frameCount: number, repeat: Repeat): number {
  return repeat === 'pingpong' ? frameCount + Math.max(frameCount - 2, 0) : frameCount
}

/** The steps after the last frame lead back. */
function placeOf(step: number, frameCount: number): number {
  return step < frameCount ? step : 2 * (frameCount - 1) - step
}

/** What plays when no animation is named. */
export function loopOfAll(frames: readonly { duration: number }[]): Animation {
  return { frames: [...frames.keys()], durations: frames.map(({ duration }) => duration), repeat: 'loop' }
}

/** The frame to draw `time` milliseconds into an animation, or into the loop of all frames. */
export function animate(sprite: Sprite, time: number): number
export function animate<T extends Sprite>(sprite: T, name: AnimationName<T>, time: number): number
export function animate(sprite: Sprite, nameOrTime: string | number, time = Number(nameOrTime)): number {
  if (typeof nameOrTime !== 'string') return placeInLoop(sprite.frames, time)
  const { frames, durations, repeat } = namedAnimation(sprite, nameOrTime)
  return frames[placeAt(frames.length, repeat, (place) => durations[place], time)]
}

/** Which of these frames shows `time` milliseconds into the loop of them all. */
export function placeInLoop(frames: readonly { duration: number }[], time: number): number {
  return placeAt(frames.length, 'loop', (place) => frames[place].duration, time)
}

/** A game calls this for every sprite of every frame, so it makes no lists. */
function placeAt(
  frameCount: number,
  repeat: Repeat,
  durationAt: (place: number) => number,
  time: number,
): number {
  const steps = stepCount(frameCount, repeat)
  let cycleTime = 0
  for (let step = 0; step < steps; step++) cycleTime += durationAt(placeOf(step, frameCount))

  let timeLeft = Math.max(time, 0)
  if (repeat !== 'once') timeLeft %= cycleTime
  for (let step = 0; step < steps; step++) {
    const place = placeOf(step, frameCount)
    timeLeft -= durationAt(place)
    if (timeLeft < 0) return place
  }
  // An animation that has ended stays on its last frame.
  return frameCount - 1
}

export function namedAnimation({ name, animations }: Sprite, wanted: string): Animation {
  if (Object.hasOwn(animations, wanted)) return animations[wanted]
  const known = Object.keys(animations).join(', ')
  const advice = known ? `use ${known}` : 'define it with anims='
  throw new SpriteError(`${name} has no animation ${wanted}: ${advice}`)
}
