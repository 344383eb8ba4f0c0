/** The process's worker threads. They start as they are needed, and an idle one does not keep it alive. */
import { on } from 'node:events'
import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import { serialize } from 'node:v8'
import { Worker } from 'node:worker_threads'
import type { OnProgress, Task } from '../../core/tasks.ts'
import { CODE_FOLDER, MODULE_EXTENSION } from '../install.ts'

/** Each holds its own copy of the code, and its own heap. */
const MAX_THREADS = 8

export const THREAD_COUNT = Math.min(availableParallelism(), MAX_THREADS)

export const WORKER_FILE = `${CODE_FOLDER}/project/tasks/worker${MODULE_EXTENSION}`

/** Undefined stands for a thread that has not started yet, or has failed. The last is used first. */
const idleThreads: (Worker | undefined)[] = Array.from({ length: THREAD_COUNT })
const waiters: ((thread: Worker | undefined) => void)[] = []
let hasAnswered = false

const LONG_TASK_MS = 200
let longTasks = 0

/** Whether each thread has a long task, now or next. */
export function areThreadsHeldUp(): boolean {
  return longTasks >= THREAD_COUNT
}

export function hasThreads(): boolean {
  return hasAnswered
}

/** Resolves to the serialized output. Tasks get a thread in the order in which they ask. */
export async function runOnThread<Input>(
  task: Task<Input, unknown>,
  input: Input,
  onProgress?: OnProgress,
): Promise<Uint8Array> {
  const isLong = task.estimateMs(input) >= LONG_TASK_MS
  if (isLong) longTasks++
  let thread = await takeThread()
  try {
    thread ??= startThread()
    thread.ref()
    // Posting the input itself would copy the whole buffer of each array that is a view.
    thread.postMessage(serialize({ taskName: task.name, input }))
    const output = await outputOf(thread, onProgress)
    hasAnswered = true
    thread.unref()
    releaseThread(thread)
    return output
  } catch (error) {
    // Either an error has ended the thread, or its work is no longer wanted.
    void thread?.terminate()
    releaseThread(undefined)
    throw error
  } finally {
    if (isLong) longTasks--
  }
}

/** A thread sends how far it is any number of times, and then the output. */
async function outputOf(thread: Worker, onProgress: OnProgress | undefined): Promise<Uint8Array> {
  for await (const [message] of on(thread, 'message') as AsyncIterable<[number | Uint8Array]>) {
    if (typeof message !== 'number') return message
    onProgress?.(message)
  }
  throw new Error('a thread gave no output')
}

async function takeThread(): Promise<Worker | undefined> {
  if (idleThreads.length > 0) return idleThreads.pop()
  return new Promise((resolve) => waiters.push(resolve))
}

function releaseThread(thread: Worker | undefined): void {
  const waiter = waiters.shift()
  if (waiter) waiter(thread)
  else idleThreads.push(thread)
}

/** The process's own flags, such as `--input-type`, may not suit a thread. */
function startThread(): Worker {
  if (MODULE_EXTENSION === '.js') return new Worker(WORKER_FILE, { execArgv: [] })
  // Node 20 cannot run the sources by itself. With interop, each use of an import would pass through a proxy.
  const jiti = createRequire(import.meta.url).resolve('jiti')
  const script = `
    const { jiti, file } = require('node:worker_threads').workerData
    require(jiti).createJiti(file, { interopDefault: false })(file)`
  return new Worker(script, { eval: true, execArgv: [], workerData: { jiti, file: WORKER_FILE } })
}
