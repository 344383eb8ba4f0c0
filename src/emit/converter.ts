/** Converts the sprites of an export: each once, within its file's limits, and several at a time while they compile. */
import { remember } from '../core/cache.ts'
import type { CodeSoFar, Conversion, PipelineContext } from '../core/contract.ts'
import { runPipeline } from '../core/pipeline.ts'
import { SpriteError } from '../runtime/error.ts'
import type { PlannedFile, PlannedSprite } from './plan.ts'

/** Text takes about ten times the memory of the data that it spells out. */
const MAX_TEXT_DATA_MB = 32

/** Enough to keep every thread busy with sprites of one frame. */
const MAX_AHEAD = 16

export interface Converter {
  convert(sprite: PlannedSprite): Promise<Conversion>
  /** Stops what was started ahead. */
  close(): void
}

/** One conversion, which all the files that have its specifier share. */
interface SharedConversion {
  specifier: string
  /** The first of those files. Its format's limits apply. */
  file: PlannedFile
  usesLeft: number
  /** It is kept only until its last use. */
  result?: Promise<Conversion>
}

export function createConverter(files: PlannedFile[], context: PipelineContext): Converter {
  const conversions = conversionsOf(files)
  const unstarted = new Set(conversions.values())
  const ahead = new Set<SharedConversion>()
  let newest: SharedConversion | undefined
  let isNewestCompiling = false
  let isClosed = false

  function start(shared: SharedConversion): Promise<Conversion> {
    const { format, options } = shared.file
    function checkData(bytes: number): void {
      if (format.isText) checkTextSize('it', bytes)
    }
    function checkCode(code: CodeSoFar): void {
      if (isClosed) throw new Error('the export has ended')
      if (options.only !== 'cells') format.checkCodeSize?.(options, code)
      // The first check comes as compiling starts, so the next sprite may start now.
      if (shared === newest) isNewestCompiling = true
      startAhead()
    }

    unstarted.delete(shared)
    newest = shared
    isNewestCompiling = false
    shared.result = runPipeline(
      shared.specifier,
      { ...context, limits: { checkData, checkCode } },
      format.fixedOptions,
    )
    return shared.result
  }

  /** Only compiling overlaps, so warnings keep their order, and large pictures are not all in memory at once. */
  function startAhead(): void {
    if (!isNewestCompiling || unstarted.size === 0 || ahead.size >= MAX_AHEAD) return
    const [next] = unstarted
    ahead.add(next)
    // Its error is thrown when its turn comes.
    start(next).catch(() => {})
  }

  function convert(sprite: PlannedSprite): Promise<Conversion> {
    const shared = conversions.get(sprite) as SharedConversion
    const conversion = shared.result ?? start(shared)
    shared.usesLeft--
    if (shared.usesLeft === 0) shared.result = undefined
    ahead.delete(shared)
    startAhead()
    return conversion
  }

  return {
    convert,
    close() {
      isClosed = true
    },
  }
}

function conversionsOf(files: PlannedFile[]): Map<PlannedSprite, SharedConversion> {
  const conversions = new Map<PlannedSprite, SharedConversion>()
  const bySpecifier = new Map<string, SharedConversion>()
  for (const file of files) {
    for (const sprite of file.sprites) {
      const own = { specifier: sprite.specifier, file, usesLeft: 0 }
      const shared = file.format.fixedOptions ? own : remember(bySpecifier, sprite.specifier, () => own)
      shared.usesLeft++
      conversions.set(sprite, shared)
    }
  }
  return conversions
}

export function checkTextSize(name: string, dataBytes: number): void {
  if (dataBytes <= MAX_TEXT_DATA_MB * 2 ** 20) return
  throw new SpriteError(
    `${name} has ${dataBytes.toLocaleString('en-US')} bytes of sprite data or more, over the limit of ${MAX_TEXT_DATA_MB} MB for a text file. Use the bin format, or split the sprites over several files.`,
  )
}
