/** The backend for dropped files. They are converted in web workers, and never leave the browser. */
import { namedFormat } from '../../core/image/identify.ts'
import { levelFormatOf } from '../../core/levels/formats.ts'
import { registry } from '../../machines/index.ts'
import { isCompanion } from '../companions.ts'
import type { Backend, SpriteRequest } from '../page/backend.ts'
import { element } from '../page/dom.ts'
import { paint } from '../page/frames.ts'
import { refusalOf, type AnswerTo, type ImportReport, type Refusal, type StudioTask } from '../reports.ts'
import { createTaskThread, isBackgroundTask, type TaskWorker } from '../task-thread.ts'
import type { DroppedFiles } from './files.ts'
import type { DroppedRequest, DroppedSummary } from './worker.ts'

export interface DroppedBackend extends Backend {
  /** Gives the keys of those that it will list, levels first. A file replaces an earlier one of its path. */
  add(files: DroppedFiles): string[]
  /** Whether the sprite is still being read, and so is not listed yet. */
  isWaiting(key: string): boolean
}

const KEY_PREFIX = 'dropped:'

export function isDroppedKey(key: string): boolean {
  return key.startsWith(KEY_PREFIX)
}

function pathOf(key: string): string {
  return key.slice(KEY_PREFIX.length)
}

export function createDroppedBackend(): DroppedBackend {
  const files: DroppedFiles = new Map()
  const listed = new Map<string, { report: ImportReport; thumbnailUrl: string }>()
  const editThread = createTaskThread('edit', () => startWorker(files))
  const backgroundThread = createTaskThread('background', () => startWorker(files))
  const listeners: (() => void)[] = []
  let waitingKeys: string[] = []
  let summarizing = new AbortController()
  let version = 0

  function announce(): void {
    for (const listener of listeners) listener()
  }

  function list(key: string, { thumbnail, ...summary }: DroppedSummary): void {
    const canvas = element('canvas')
    paint(canvas, thumbnail)
    const name = pathOf(key).slice(1)
    version++
    const report = { ...summary, key, version, name, path: `./${name}`, variant: '', importers: [] }
    listed.set(key, { report, thumbnailUrl: canvas.toDataURL() })
  }

  async function summarizeWaiting(signal: AbortSignal): Promise<void> {
    while (waitingKeys.length > 0) {
      const [key] = waitingKeys
      const summary = await editThread.run({ summarize: pathOf(key) }, signal).catch(failedSummary)
      if (signal.aborted) return
      list(key, summary as DroppedSummary)
      waitingKeys.shift()
      announce()
    }
  }

  function add(added: DroppedFiles): string[] {
    for (const [path, bytes] of added) files.set(path, bytes)
    const keys = spritesAmong(added).map((path) => KEY_PREFIX + path)
    summarizing.abort()
    summarizing = new AbortController()
    // The workers have the old files, and any sprite may depend on a new one.
    editThread.close()
    backgroundThread.close()
    waitingKeys = [...new Set([...keys, ...waitingKeys, ...[...listed.keys()].reverse()])]
    void summarizeWaiting(summarizing.signal)
    return keys
  }

  return {
    add,
    isWaiting: (key) => waitingKeys.includes(key),
    project: async () => ({ sprites: Array.from(listed.values(), ({ report }) => report), machines: [] }),
    ask<Task extends StudioTask>(task: Task, { key, query }: SpriteRequest, signal: AbortSignal) {
      const specifier = `${pathOf(key)}?${query ?? listed.get(key)?.report.query}`
      const thread = isBackgroundTask(task) ? backgroundThread : editThread
      return thread.run({ task, specifier }, signal).catch(refusalOf) as Promise<AnswerTo<Task> | Refusal>
    },
    thumbnailUrl: ({ key }) => listed.get(key)?.thumbnailUrl ?? '',
    onChange(listener) {
      listeners.push(listener)
      listener()
    },
  }
}

function failedSummary(error: unknown): DroppedSummary {
  const thumbnail = { width: 1, height: 1, pixels: new Uint32Array(1) }
  return {
    ...refusalOf(error),
    query: 'sprite=cpcplus',
    binding: 'sprite',
    machine: '',
    warnings: [],
    thumbnail,
  }
}

/** A download's folder also holds licenses and the like. A strange file on its own is listed, for its error. */
function spritesAmong(files: DroppedFiles): string[] {
  const paths = [...files].flatMap(([path, bytes]) => (isCompanion(path, () => bytes) ? [] : path))
  const known = paths.filter((path) => namedFormat(path, registry.readers))
  const rank = (path: string): number => (levelFormatOf(path) ? 0 : 1)
  return known.length > 0 ? known.toSorted((a, b) => rank(a) - rank(b)) : paths
}

function startWorker(files: DroppedFiles): TaskWorker<DroppedRequest, unknown> {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })
  let fail: ((error: Error) => void) | undefined
  worker.onerror = () => fail?.(new Error('The converter could not run. Reload the page.'))
  worker.postMessage(files)
  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        fail = reject
        worker.onmessage = ({ data }) => resolve(data)
        worker.postMessage(request)
      }),
    end() {
      worker.terminate()
      fail?.(new Error('The conversion was stopped.'))
    },
  }
}
