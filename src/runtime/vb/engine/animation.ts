import { playOrder } from '../../animate.ts'
import type { Animation } from '../../sprite.ts'

/** VUEngine's animation: every step lasts `delay` ticks. */
export interface AnimationFunction {
  frames: number[]
  delay: number
  loop: boolean
}

export const TICK_MILLISECONDS = 20

function commonDivisor(a: number, b: number): number {
  return b ? commonDivisor(b, a % b) : a
}

/** Durations are rounded to ticks, and a frame that lasts longer than others is repeated. */
export function animationFunction(animation: Animation): AnimationFunction {
  const order = playOrder(animation)
  const ticks = order.map((step) => Math.max(1, Math.round(animation.durations[step] / TICK_MILLISECONDS)))
  const delay = ticks.reduce(commonDivisor)
  const frames = order.flatMap((step, i) =>
    Array.from({ length: ticks[i] / delay }, () => animation.frames[step]),
  )
  return { frames, delay, loop: animation.repeat !== 'once' }
}

export function frameAfter({ frames, delay, loop }: AnimationFunction, ticks: number): number {
  const step = Math.floor(Math.max(ticks, 0) / delay)
  return frames[loop ? step % frames.length : Math.min(step, frames.length - 1)]
}
