/** A folder and its config: all that a conversion needs on Node, for `convert()`, the command and the plugin. */
import { isDeepStrictEqual } from 'node:util'
import { remember } from '../core/cache.ts'
import type { CoreConfig } from '../core/config.ts'
import type { Context, Files } from '../core/context.ts'
import type { PipelineContext } from '../core/contract.ts'
import { noProgress, type Progress } from '../core/progress.ts'
import { estimateMs, runInTurn, type Batch } from '../core/tasks.ts'
import { registry } from '../machines/index.ts'
import { disk } from './disk.ts'
import { forwardSlashes } from './paths.ts'
import { createReadCheck, createReads, recordReads, valueOrErrorText } from './reads.ts'
import type { ReadCheck, Reads, SharedWork } from './reads.ts'
import { nodeZlib } from './zlib.ts'

/** Quicker work is simply done, without loading the cache. */
const SLOW_BATCH_MS = 3

export interface Project {
  root: string
  config: CoreConfig
  files: Files
  /** By key. An entry stays for as long as its result holds: see `refreshSharedWork`. */
  sharedWork: Map<string, SharedWork>
  progress: Progress
}

export function createProject(root: string, config: CoreConfig, files = disk): Project {
  return { root: forwardSlashes(root), config, files, sharedWork: new Map(), progress: noProgress }
}

/** A context that enters all that is read through it in `reads`. */
export function contextOf(project: Project, warn: Context['warn'], reads = createReads()): PipelineContext {
  function share<Value>(key: string, compute: (files: Files) => Promise<Value>): Promise<Value> {
    const work = remember(project.sharedWork, key, () => startSharedWork(project, key, compute))
    reads.shared.add(work)
    return work.result as Promise<Value>
  }

  async function runBatch<Input, Output>(batch: Batch<Input, Output>): Promise<Output[]> {
    if (estimateMs(batch.task, batch.inputs) < SLOW_BATCH_MS) return runInTurn(batch)
    const { runSlowBatch } = await import('./tasks/index.ts')
    return runSlowBatch(batch, project.root)
  }

  const { root, config, progress } = project
  const files = recordReads(project.files, reads)
  return { ...registry, root, config, warn, share, runBatch, progress, zlib: nodeZlib, files }
}

/** Whether the work that made these reads would give the same result now. Call `refreshSharedWork` first. */
export async function isCurrent(
  project: Project,
  reads: Reads,
  isUnchanged: ReadCheck = createReadCheck(),
): Promise<boolean> {
  for (const work of reads.shared) {
    if (project.sharedWork.get(work.key) !== work) return false
  }
  for (const record of reads.records) {
    if (!(await isUnchanged(record))) return false
  }
  return true
}

/**
 * Redoes the shared work whose inputs have changed. Its users stay current if the result is the same.
 * Of work that is under way, it checks what has been read so far.
 */
export async function refreshSharedWork(project: Project, isUnchanged: ReadCheck): Promise<void> {
  for (const [key, work] of project.sharedWork) {
    if (await isCurrent(project, work.reads, isUnchanged)) continue

    const redone = startSharedWork(project, key, work.compute)
    if (!work.hasEnded) {
      project.sharedWork.set(key, redone)
      continue
    }
    const oldResult = await valueOrErrorText(() => work.result)
    const newResult = await valueOrErrorText(() => redone.result)
    if (isDeepStrictEqual(oldResult, newResult)) work.reads = redone.reads
    else project.sharedWork.set(key, redone)
  }
}

function startSharedWork(project: Project, key: string, compute: SharedWork['compute']): SharedWork {
  const reads = createReads()
  const result = compute(recordReads(project.files, reads))
  const work = { key, compute, reads, result, hasEnded: false }
  void valueOrErrorText(() => result).then(() => {
    work.hasEnded = true
  })
  return work
}
