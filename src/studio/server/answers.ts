/** The reports that the page asks for. A request names a sprite by its key in the catalog, and never gives a path. */
import type { Conversion } from '../../core/contract.ts'
import { basename } from '../../core/paths.ts'
import { encodePng } from '../../emit/png-file.ts'
import { realPathOf } from '../../project/paths.ts'
import { inputsOf } from '../../project/reads.ts'
import { nodeZlib } from '../../project/zlib.ts'
import { SpriteError } from '../../runtime/error.ts'
import { thumbnailOf } from '../pictures.ts'
import type { StudioTask } from '../reports.ts'
import { reportSprite } from '../sprite-report.ts'
import { createTaskThread, isBackgroundTask } from '../task-thread.ts'
import { missingError, type Catalog, type CatalogEntry } from './catalog.ts'
import type { ChangeFeed } from './changes.ts'
import type { StudioHost } from './host.ts'
import { reportJson } from './json.ts'
import { startWorker } from './node-worker.ts'
import { reportProject } from './project-report.ts'

/** Resolves to JSON. The signal aborts once the page no longer wants it. */
export type Reporter = (params: URLSearchParams, signal: AbortSignal) => Promise<string>

export interface Answers {
  /** By route. */
  reporters: Map<string, Reporter>
  /** A PNG, which is blank if the sprite does not convert. */
  thumbnail(params: URLSearchParams): Promise<Uint8Array>
  close(): void
}

export function createAnswers(host: StudioHost, catalog: Catalog, changes: ChangeFeed): Answers {
  const { store } = host.sprites
  const editThread = createTaskThread('edit', startWorker)
  const backgroundThread = createTaskThread('background', startWorker)

  async function entryOf(params: URLSearchParams): Promise<CatalogEntry> {
    const entries = await catalog.entries()
    const entry = entries.get(params.get('key') ?? '')
    if (!entry) throw new SpriteError('The project does not import this sprite.')
    if (store.configResult?.error) throw store.configResult.error
    if (entry.isMissing) throw missingError(entry)
    return entry
  }

  /** The host lets a file that the project's code imports be anywhere, which its rules do not say. */
  async function exemptFilesFor(entry: CatalogEntry): Promise<string[]> {
    const pictures = Array.from((await catalog.entries()).values(), ({ file }) => file)
    const { reads } = await catalog.resultOf(entry)
    const { files, folders } = inputsOf(reads)
    const ownInputs = [...files, ...folders].map((path) => realPathOf(path) ?? path)
    return [...pictures, ...ownInputs, ...(host.namedFiles ?? [])].filter(host.isAllowed)
  }

  async function run(task: StudioTask, params: URLSearchParams, signal: AbortSignal): Promise<string> {
    const entry = await entryOf(params)
    const specifier = `${entry.file}?${params.get('query') ?? entry.query}`
    const exemptFiles = await exemptFilesFor(entry)
    const { root, config } = store.project
    const request = { task, specifier, root, config, fileRules: host.fileRules, exemptFiles }
    const thread = isBackgroundTask(task) ? backgroundThread : editThread
    const { json, readPaths } = await thread.run(request, signal)
    // The host has the last word, since it may have more rules than it can hand over.
    const refused = readPaths.find((path) => !host.isAllowed(path))
    if (refused)
      throw new SpriteError(`the dev server may not read ${basename(refused)}. Check server.fs.allow.`)
    if (task.kind === 'sprite') changes.followInputs(readPaths)
    return json
  }

  /** The store has the import's own conversion already. */
  async function ownSprite(params: URLSearchParams): Promise<string> {
    const { value, error, warnings } = await catalog.resultOf(await entryOf(params))
    if (error) throw error
    return reportJson(await reportSprite(value.conversion as Conversion, warnings))
  }

  const reporters: Record<string, Reporter> = {
    '/project': async () => reportJson({ ...(await reportProject(catalog)), hasSources: !host.namedFiles }),
    '/source': (params, signal) => run({ kind: 'source' }, params, signal),
    '/sprite': (params, signal) =>
      params.has('query') ? run({ kind: 'sprite' }, params, signal) : ownSprite(params),
    '/preview': (params, signal) =>
      run({ kind: 'preview', machine: params.get('machine') ?? '' }, params, signal),
    '/encodings': (params, signal) =>
      run({ kind: 'encodings', includesSlow: params.has('all') }, params, signal),
    '/export': (params, signal) => {
      const options = Object.fromEntries(new URLSearchParams(params.get('options') ?? ''))
      return run({ kind: 'export', format: params.get('format') ?? '', options }, params, signal)
    },
  }

  return {
    reporters: new Map(Object.entries(reporters)),
    async thumbnail(params) {
      const entry = await entryOf(params).catch(() => undefined)
      const result = entry && (await catalog.resultOf(entry))
      return encodePng(thumbnailOf(result?.value), nodeZlib)
    },
    close() {
      editThread.close()
      backgroundThread.close()
    },
  }
}
