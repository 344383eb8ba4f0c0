/** The `compiled` encoding of software sprites, for any processor. */
import type { Range } from '../../cpu/timing.ts'
import { choice, flag, type Parsed, type Schema } from '../../core/options/schema.ts'
import { SpriteError } from '../../runtime/error.ts'
import type { CompiledFields, CompiledFrame, Entries } from '../../runtime/software/compiled.ts'
import type { Block } from '../../runtime/software/pixels.ts'
import type { Geometry } from '../../runtime/software/surface.ts'
import type { Cost, Sprite } from '../../runtime/sprite.ts'
import { costOf, total } from '../budget.ts'
import { joinBytes } from '../../core/bytes.ts'
import { packImages } from './blocks.ts'
import { commonFields, type SoftwareEncoded } from './encode.ts'
import type { SoftwareOptions } from './schema.ts'
import type { CodeSoFar, Job, MatchedSheet } from '../../core/contract.ts'
import type { Batch, OnProgress, Task } from '../../core/tasks.ts'

export const compiledOnly = { needs: ['compiled'] }

export const compiledSchema = {
  compiled: { ...flag, help: 'Machine code that draws each frame: the fastest encoding. It cannot clip.' },
  op: {
    ...choice('over', 'xor'),
    ...compiledOnly,
    default: 'over',
    help: 'How the code plots. With `xor`, drawing twice erases.',
  },
  erase: { ...flag, ...compiledOnly, help: 'Adds code that saves and restores the bytes under each frame.' },
  optimize: {
    ...choice('size', 'speed'),
    ...compiledOnly,
    default: 'size',
    help: 'One routine for every start line, or one for each.',
  },
  lineAlign: {
    ...choice(1, 2, 4, 8),
    ...compiledOnly,
    default: 1,
    help: 'A promise that y is a multiple of this, for faster code.',
  },
} satisfies Schema

export type CompiledOptions = SoftwareOptions & Parsed<typeof compiledSchema>

/** Relocatable code, with an offset into it for each y & 7. */
export interface Routine {
  code: Uint8Array
  entries: number[]
}

/** One pre-shifted copy of a frame, compiled. */
export interface CompiledBlock {
  /** With the least and the most time that it takes. */
  draw: Routine & Range
  /** With `erase`. */
  erase?: { save: Routine; restore: Routine; bufferBytes: number }
}

/** All that the code depends on besides the block. Each machine adds its own. */
export type CodeSettings = Pick<CompiledOptions, 'op' | 'optimize' | 'lineAlign' | 'erase'>

export type BlockTask<Settings> = Task<{ block: Block; settings: Settings }, CompiledBlock>

export interface BlockCompiler<Settings> {
  /** The screen that the code is for. */
  geometry: Omit<Geometry, 'address'>
  unit: Cost['unit']
  task: BlockTask<Settings>
  settings: Settings
  /** Start lines whose code comes out the same have one routine. */
  mayShareRoutines?: boolean
}

/** To compile one byte of a block into one routine. */
const MS_PER_BYTE = 0.1

/** Transparent pixels are 0 in the `pixels` of the block that `compile` gets. */
export function blockTask<Settings extends CodeSettings>(
  name: string,
  compile: (block: Block, settings: Settings, onProgress?: OnProgress) => CompiledBlock,
): BlockTask<Settings> {
  return {
    name,
    activity: 'compiling',
    run: ({ block, settings }, onProgress) => compile(block, settings, onProgress),
    estimateMs: ({ block, settings }) => block.pixels.length * routineCount(settings) * MS_PER_BYTE,
    placeholder: { draw: { code: new Uint8Array(), entries: [], best: 0, worst: 0 } },
  }
}

/** No instruction writes more of the screen for its size than the Z80's `push`. */
export const LEAST_CODE_PER_BYTE = 0.5

/** A check reads every part, so it is made only this many times. */
const SIZE_CHECKS = 100

export type CompileJob = Pick<Job, 'context' | 'foreseeCode'>

/** Compiles the parts of one sprite, an input each, and stops as soon as their code is sure to be too large. */
export function compileAll<Input, Output>(
  job: CompileJob,
  code: Omit<CodeSoFar, 'isLevel'>,
  batch: Batch<Input, Output>,
  bytesOf: (output: Output) => number,
): Promise<Output[]> {
  const partsPerCheck = Math.ceil(code.parts.length / SIZE_CHECKS)
  let compiled = 0
  function onOutput(output: Output, index: number): void {
    code.parts[index].bytes = bytesOf(output)
    compiled++
    if (compiled % partsPerCheck === 0) job.foreseeCode(code)
  }
  job.foreseeCode(code)
  return job.context.runBatch({ ...batch, onOutput })
}

/** Whether a report can compile the sprite in several ways without keeping the user waiting. */
export function isQuickToCompile({ width, height, frames }: Sprite): boolean {
  return width * height * frames.length <= 8192
}

export async function encodeCompiled<Settings>(
  options: CompiledOptions,
  { sheet, pens }: MatchedSheet,
  job: CompileJob,
  compiler: BlockCompiler<Settings>,
): Promise<{
  fields: SoftwareEncoded['fields'] & Omit<CompiledFields, 'frames'>
  images: (CompiledFrame & { offset: number })[]
}> {
  const { op, lineAlign } = options
  const copies = packImages(pens.images, compiler.geometry.planes, options.preshift ?? false)
  for (const block of copies.flat()) checkFits(block, compiler.geometry)
  const inputs = copies.flat().map((block) => ({ block, settings: compiler.settings }))
  const leastParts = copies.flatMap((blocks, image) =>
    blocks.map((block) => ({ image, bytes: leastCodeBytes(block, options, compiler.mayShareRoutines) })),
  )
  const code = { sheet, parts: leastParts, areAlternatives: false }
  const outputs = await compileAll(job, code, { task: compiler.task, inputs }, codeBytes)
  // Every image has the same number of copies.
  const compiled = copies.map(({ length: count }, image) => outputs.slice(image * count, (image + 1) * count))

  const parts: Uint8Array[] = []
  let length = 0
  // Appends routines to the data, and gives their entries as offsets into it.
  const place = (routines: Routine[]): Entries =>
    routines.map(({ code, entries }) => {
      const start = length
      parts.push(code)
      length += code.length
      return entries.map((entry) => start + entry)
    })
  const images = compiled.map((blocks) => {
    const erasers = blocks.flatMap(({ erase }) => erase ?? [])
    return {
      offset: length,
      entries: place(blocks.map(({ draw }) => draw)),
      ...(options.erase && {
        save: place(erasers.map(({ save }) => save)),
        restore: place(erasers.map(({ restore }) => restore)),
        bufferBytes: Math.max(...erasers.map(({ bufferBytes }) => bufferBytes)),
      }),
    }
  })

  const times = outputs.map(({ draw }) => draw)
  return {
    fields: {
      encoding: 'compiled',
      ...commonFields(options, pens),
      pinned: true,
      op,
      lineAlign,
      data: joinBytes(parts).data,
      cost: costOf(length, times, compiler.unit),
    },
    images,
  }
}

function routineCount({ optimize, lineAlign }: CodeSettings): number {
  return optimize === 'speed' ? 8 / lineAlign : 1
}

/** A byte that is not 0 has to be written, however the code plots. */
function leastCodeBytes({ pixels }: Block, settings: CodeSettings, mayShareRoutines = false): number {
  const writes = pixels.filter((byte) => byte !== 0).length
  return writes * LEAST_CODE_PER_BYTE * (mayShareRoutines ? 1 : routineCount(settings))
}

function codeBytes({ draw, erase }: CompiledBlock): number {
  const routines = erase ? [draw, erase.save, erase.restore] : [draw]
  return total(routines, ({ code }) => code.length)
}

function checkFits({ columns, height }: Block, screen: Omit<Geometry, 'address'>): void {
  if (columns <= screen.columns && height <= screen.height) return
  throw new SpriteError(
    `a frame is ${columns} bytes by ${height} lines, but compiled code cannot clip, and the screen is ${screen.columns} by ${screen.height}. Cut it with frame= or crop=, or use rle.`,
  )
}
