/** What a conversion gets from a browser or a worker. */
import { remember } from '../core/cache.ts'
import type { CoreConfig } from '../core/config.ts'
import type { Files, Warn } from '../core/context.ts'
import type { PipelineContext } from '../core/contract.ts'
import { noProgress } from '../core/progress.ts'
import { runInTurn } from '../core/tasks.ts'
import { registry } from '../machines/index.ts'
import { ROOT } from './files.ts'
import { browserZlib } from './zlib.ts'

export function createMemoryContext(files: Files, config: CoreConfig, warn: Warn): PipelineContext {
  // The files cannot change, so shared work is simply kept for as long as the context is.
  const shared = new Map<string, Promise<unknown>>()
  function share<T>(key: string, compute: (files: Files) => Promise<T>): Promise<T> {
    return remember(shared, key, () => compute(files)) as Promise<T>
  }
  return {
    ...registry,
    root: ROOT,
    config,
    files,
    zlib: browserZlib,
    warn,
    share,
    runBatch: runInTurn,
    progress: noProgress,
  }
}
