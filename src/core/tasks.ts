/** Slow work, described so that a host can keep its results, spread it over threads and show its progress. */
import { partlyDone, type Progress } from './progress.ts'

/** Is told how much of some work is done, from 0 to 1. It throws if the work is no longer wanted. */
export type OnProgress = (share: number) => void

/** A pure function from plain data to plain data: JSON values and typed arrays. */
export interface Task<Input, Output> {
  /** A thread finds the task by this, in project/tasks/worker.ts. */
  name: string
  /** What the user is told is going on, such as `compiling`. */
  activity: string
  /**
   * Its input holds a function, so it cannot go to a thread, and must be brief. A cache's key leaves functions out,
   * so the rest of the input must tell them apart.
   */
  isLocal?: boolean
  /** One that can take seconds says how far it is. */
  run(input: Input, onProgress?: OnProgress): Output
  /** Very roughly. It only decides whether a cache or a thread is worth its cost. */
  estimateMs(input: Input): number
  /** Stands for any output where only a sprite's type is wanted, if that does not depend on it. */
  placeholder?: Output
}

export interface Batch<Input, Output> {
  task: Task<Input, Output>
  inputs: Input[]
  /** For the whole batch. The pipeline fills it in. */
  onProgress?: OnProgress
  /** Gets each output as it comes, in any order. If it throws, the batch stops and fails. */
  onOutput?: (output: Output, index: number) => void
}

/** Resolves to the outputs in the order of the inputs. */
export type RunBatch = <Input, Output>(batch: Batch<Input, Output>) => Promise<Output[]>

export async function runInTurn<Input, Output>(batch: Batch<Input, Output>): Promise<Output[]> {
  return batch.inputs.map((input, index) => {
    const output = batch.task.run(input)
    batch.onOutput?.(output, index)
    return output
  })
}

export function estimateMs<Input, Output>(task: Task<Input, Output>, inputs: Input[]): number {
  return inputs.reduce((sum, input) => sum + task.estimateMs(input), 0)
}

/** The same runner, which says what each batch does and how far it is. */
export function withProgress(runBatch: RunBatch, progress: Progress): RunBatch {
  return (batch) => {
    const onProgress: OnProgress = (share) => void progress.step(partlyDone(batch.task.activity, share))
    return runBatch({ onProgress, ...batch })
  }
}
