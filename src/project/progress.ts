/** Shows what work is doing once it has lasted a while, and keeps it from holding up the event loop. */
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Progress } from '../core/progress.ts'
import type { ProgressDisplay } from './terminal.ts'

/** Showing a save takes a dozen turns of the event loop, so each must be short. */
const TURN_MS = 5

/** Only the oldest work is named. Two are enough for a whole export and the sprite that it waits for. */
const MAX_NAMED = 2

interface Status {
  text: string
}

let lastTurnAt = 0
let comingTurn: Promise<void> | undefined

/** Lets the event loop run, if that is due. All work waits for one turn, or other work would take the time. */
export async function giveTurn(): Promise<void> {
  if (performance.now() - lastTurnAt < TURN_MS) return
  comingTurn ??= nextTurn().then(() => {
    comingTurn = undefined
    lastTurnAt = performance.now()
  })
  await comingTurn
}

export interface ProgressOptions {
  /** Work that is quicker than this says nothing. */
  intervalMs?: number
  /** Makes all work fail at its next step, or at its end. */
  signal?: AbortSignal
  isServing?: boolean
}

export function createProgress(
  display: ProgressDisplay,
  { intervalMs = 1000, signal, isServing }: ProgressOptions = {},
): Progress {
  /** Oldest first. */
  const running = new Set<Status>()
  let timer: NodeJS.Timeout | undefined

  async function follow<Result>(
    subject: string,
    work: (progress: Progress) => Promise<Result>,
  ): Promise<Result> {
    const status = { text: subject }
    function step(activity: string): Promise<void> {
      signal?.throwIfAborted()
      status.text = `${subject}: ${activity}`
      return giveTurn()
    }

    running.add(status)
    timer ??= setInterval(() => display.show(describe(running)), intervalMs).unref()
    try {
      const result = await work({ step, follow, isServing })
      signal?.throwIfAborted()
      return result
    } finally {
      running.delete(status)
      if (running.size === 0) stop()
    }
  }

  function stop(): void {
    clearInterval(timer)
    timer = undefined
    display.clear?.()
  }

  return { step: giveTurn, follow, isServing }
}

function describe(running: Set<Status>): string {
  const named = [...running].slice(0, MAX_NAMED).map(({ text }) => text)
  const others = running.size - named.length
  return named.join('; ') + (others > 0 ? ` (and ${others} more under way)` : '')
}
