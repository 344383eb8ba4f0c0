/** How Node runs slow work: from the cache if it can, and on threads if there is enough to pay for them. */
import { existsSync } from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { deserialize, serialize } from 'node:v8'
import { remember } from '../../core/cache.ts'
import { estimateMs, runInTurn, type Batch, type OnProgress, type Task } from '../../core/tasks.ts'
import { giveTurn } from '../progress.ts'
import { keyOf } from './keys.ts'
import { openOutputCache } from './output-cache.ts'
import { areThreadsHeldUp, hasThreads, runOnThread, THREAD_COUNT, WORKER_FILE } from './threads.ts'

/** A thread has to load and warm up its own copy of the code. */
const WORTH_THREADS_MS = 300

/** Of all unfinished batches together, since a bundler asks for many small sprites at once. */
let backlogMs = 0

/** Small batches that keep coming pay for threads too, but later, since this thread has warmed up on them. */
const WORTH_MOVING_MS = 3000
let doneHereMs = 0

export async function runSlowBatch<Input, Output>(
  batch: Batch<Input, Output>,
  root: string,
): Promise<Output[]> {
  // Bundled into another program, this package has no files to hash or to start a thread from.
  if (!existsSync(WORKER_FILE)) return runInTurn(batch)

  const { task, inputs, onOutput, onProgress } = batch
  const cache = openOutputCache(root)
  const outputs: Output[] = []
  const shares = new Float64Array(inputs.length)
  let sumOfShares = 0

  function advance(index: number, share: number): void {
    sumOfShares += share - shares[index]
    shares[index] = share
    onProgress?.(sumOfShares / inputs.length)
  }

  function deliver(index: number, serialized: Uint8Array): void {
    outputs[index] = deserialize(serialized) as Output
    advance(index, 1)
    onOutput?.(outputs[index], index)
  }

  onProgress?.(0)
  // Equal inputs are worked out once.
  const missing = new Map<string, number[]>()
  for (const [index, input] of inputs.entries()) {
    const key = keyOf(task.name, input)
    const known = cache.get(key)
    if (known) deliver(index, known)
    else remember(missing, key, () => []).push(index)
    await giveTurn()
  }

  const work = Array.from(missing, ([key, indices]): WorkItem<Input> => ({
    input: inputs[indices[0]],
    onProgress: (share) => advance(indices[0], share),
    finish(serialized) {
      cache.set(key, serialized)
      for (const index of indices) deliver(index, serialized)
    },
  }))
  if (work.length > 0) await workThrough(task, work)
  return outputs
}

interface WorkItem<Input> {
  input: Input
  onProgress: OnProgress
  finish(serializedOutput: Uint8Array): void
}

async function workThrough<Input>(task: Task<Input, unknown>, work: WorkItem<Input>[]): Promise<void> {
  const inputs = work.map(({ input }) => input)
  const ownMs = estimateMs(task, inputs)
  const remaining = work.values()
  let isOver = false

  async function runHere({ input, onProgress }: WorkItem<Input>): Promise<Uint8Array> {
    // Timers and requests get a turn between tasks.
    await nextTurn()
    // This throws if the work is no longer wanted.
    onProgress(0)
    doneHereMs += task.estimateMs(input)
    return serialize(task.run(input))
  }

  /** What fails on a thread is done again here, where it either works or throws its own error. */
  function runElsewhere(item: WorkItem<Input>): Promise<Uint8Array> {
    return runOnThread(task, item.input, item.onProgress).catch(() => runHere(item))
  }

  /** A lane asks for a thread anew for each item, so a small batch does not wait for all of a large one. */
  async function runLane(run: (item: WorkItem<Input>) => Promise<Uint8Array>): Promise<void> {
    for (const item of remaining) {
      const output = await run(item)
      if (isOver) return
      item.finish(output)
    }
  }

  backlogMs += ownMs
  try {
    // Batches that are asked for together all join the backlog first.
    await nextTurn()
    if (task.isLocal || !gainsFromThreads(ownMs)) await runLane(runHere)
    else await Promise.all(Array.from({ length: THREAD_COUNT }, () => runLane(runElsewhere)))
  } finally {
    isOver = true
    backlogMs -= ownMs
  }
}

function gainsFromThreads(batchMs: number): boolean {
  // The save of a small compiled sprite must not queue behind the packing of large files.
  if (batchMs < WORTH_THREADS_MS && areThreadsHeldUp()) return false
  return hasThreads() || backlogMs >= WORTH_THREADS_MS || doneHereMs >= WORTH_MOVING_MS
}
