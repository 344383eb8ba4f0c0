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
interface Slot {
  specifier: string
  /** The first of those. */
  file: PlannedFile
  usesLeft: number
  /** It is kept only until its last use. */
  conversion?: Promise<Conversion>
}

export function createConverter(files: PlannedFile[], context: PipelineContext): Converter {
  const slots = slotsOf(files)
  const unstarted = new Set(slots.values())
  const ahead = new Set<Slot>()
  let newest: Slot | undefined
  let isNewestCompiling = false
  let isClosed = false

  function start(slot: Slot): Promise<Conversion> {
    const { format, options } = slot.file
    function checkData(bytes: number): void {
      if (format.isText) checkTextSize('it', bytes)
    }
    function checkCode(code: CodeSoFar): void {
      if (isClosed) throw new Error('the export has ended')
      if (options.only !== 'cells') format.checkCodeSize?.(options, code)
      if (slot === newest) isNewestCompiling = true
      startAhead()
    }

    unstarted.delete(slot)
    newest = slot
    isNewestCompiling = false
    slot.conversion = runPipeline(
      slot.specifier,
      { ...context, limits: { checkData, checkCode } },
      format.fixedOptions,
    )
    return slot.conversion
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
    const slot = slots.get(sprite) as Slot
    const conversion = slot.conversion ?? start(slot)
    slot.usesLeft--
    if (slot.usesLeft === 0) slot.conversion = undefined
    ahead.delete(slot)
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

function slotsOf(files: PlannedFile[]): Map<PlannedSprite, Slot> {
  const slots = new Map<PlannedSprite, Slot>()
  const bySpecifier = new Map<string, Slot>()
  for (const file of files) {
    for (const sprite of file.sprites) {
      const own = { specifier: sprite.specifier, file, usesLeft: 0 }
      const slot = file.format.fixedOptions ? own : remember(bySpecifier, sprite.specifier, () => own)
      slot.usesLeft++
      slots.set(sprite, slot)
    }
  }
  return slots
}

export function checkTextSize(name: string, dataBytes: number): void {
  if (dataBytes <= MAX_TEXT_DATA_MB * 2 ** 20) return
  throw new SpriteError(
    `${name} has ${dataBytes.toLocaleString('en-US')} bytes of sprite data or more, over the limit of ${MAX_TEXT_DATA_MB} MB for a text file. Use the bin format, or split the sprites over several files.`,
  )
}
