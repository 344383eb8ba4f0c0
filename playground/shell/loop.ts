import type { Game } from './scene.ts'

/** After a longer gap, such as a hidden tab, the scene carries on where it was. */
const LONGEST_GAP = 100

export interface Loop {
  paused: boolean
  readonly frame: number
  step(): void
  redraw(): void
}

/** Updates at a fixed rate, whatever the display's. An error ends the loop, and goes to `fail`. */
export function startLoop(
  game: Game,
  rate: number,
  signal: AbortSignal,
  fail: (error: unknown) => void,
): Loop {
  const period = 1000 / rate
  let last: number | undefined
  let owed = 0
  let stale = true
  const loop = {
    paused: false,
    frame: 0,
    step: () => void (owed += period),
    redraw: () => void (stale = true),
  }

  function tick(now: number): void {
    if (signal.aborted) return
    if (!loop.paused) owed += Math.min(now - (last ?? now), LONGEST_GAP)
    last = now
    try {
      for (; owed >= period; owed -= period, stale = true) game.update(++loop.frame * period)
      if (stale) game.draw(loop.frame * period)
      stale = false
      requestAnimationFrame(tick)
    } catch (error) {
      fail(error)
    }
  }

  requestAnimationFrame(tick)
  return loop
}
