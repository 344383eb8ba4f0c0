/**
 * Tasks are worked out on other threads, in Node and in a browser alike. So they never hold up a page or a hot
 * update, a slow one can be left, and what they leave in the converter's caches goes with the thread.
 */
import type { StudioTask } from './reports.ts'

const IDLE_MS = 30_000
const TASKS_PER_WORKER = 600
/**
 * An abandoned edit gets a while to end by itself, since a new worker starts cold. A background task gets none,
 * since it would take a core from the edit that made it useless.
 */
const GRACE_MS = { edit: 250, background: 0 }

/** A worker of the host's own kind. */
export interface TaskWorker<Request, Response> {
  /** Rejects if the worker fails, or ends before it has answered. */
  ask(request: Request): Promise<Response>
  end(): void
}

export interface TaskThread<Request, Response> {
  /** Tasks take turns, and one whose signal aborts is dropped. */
  run(request: Request, signal: AbortSignal): Promise<Response>
  /** Ends the worker. The next task starts another. */
  close(): void
}

/** These go to a second thread, so that they neither hold up the next keystroke nor wait for it. */
export function isBackgroundTask({ kind }: StudioTask): boolean {
  return kind === 'encodings' || kind === 'source'
}

export function createTaskThread<Request, Response>(
  purpose: keyof typeof GRACE_MS,
  startWorker: () => TaskWorker<Request, Response>,
): TaskThread<Request, Response> {
  let worker: TaskWorker<Request, Response> | undefined
  let tasksDone = 0
  let queue: Promise<unknown> = Promise.resolve()
  let closeTimer: ReturnType<typeof setTimeout> | undefined

  function close(): void {
    clearTimeout(closeTimer)
    worker?.end()
    worker = undefined
    tasksDone = 0
  }

  function closeAfter(delay: number): void {
    clearTimeout(closeTimer)
    if (worker) closeTimer = setTimeout(close, delay)
  }

  async function runNow(request: Request, signal: AbortSignal): Promise<Response> {
    signal.throwIfAborted()
    clearTimeout(closeTimer)
    worker ??= startWorker()
    const abandon = (): void => closeAfter(GRACE_MS[purpose])
    signal.addEventListener('abort', abandon)
    try {
      const response = await worker.ask(request)
      tasksDone++
      if (tasksDone < TASKS_PER_WORKER) closeAfter(IDLE_MS)
      else close()
      return response
    } catch (error) {
      close()
      throw error
    } finally {
      signal.removeEventListener('abort', abandon)
    }
  }

  return {
    run(request, signal) {
      const response = queue.then(() => runNow(request, signal))
      // The queue must not hold on to the response, which may be large.
      const forget = (): void => {}
      queue = response.then(forget, forget)
      return response
    },
    close,
  }
}
