/** The other side of threads.ts. An error ends the thread. */
import { deserialize, serialize } from 'node:v8'
import { parentPort } from 'node:worker_threads'
import type { Task } from '../../core/tasks.ts'

/** Every task, by its name. */
const TASKS: Record<string, () => Promise<Task<never, unknown>>> = {
  'cpc-frame': async () => (await import('../../machines/amstrad/cpc/compiled.ts')).frameTask,
  'cpcplus-upload': async () => (await import('../../machines/amstrad/cpcplus/compiled.ts')).uploadTask,
  'bbc-frame': async () => (await import('../../machines/bbc/compiled.ts')).frameTask,
  'palette-search': async () => (await import('../../core/color/perceptual/search.ts')).searchTask,
  jpeg: async () => (await import('../../core/image/jpeg/index.ts')).decodeTask,
  pack: async () => (await import('../../emit/compress/task.ts')).packTask,
}

async function respond(request: Uint8Array): Promise<void> {
  const { taskName, input } = deserialize(request) as { taskName: string; input: never }
  const task = await TASKS[taskName]()
  const output = task.run(input, (share) => parentPort?.postMessage(share))
  parentPort?.postMessage(serialize(output))
}

parentPort?.on('message', (request: Uint8Array) => void respond(request))
