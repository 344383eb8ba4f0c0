/** The `compiled` encoding of the CPC's software sprites: each frame is Z80 code. */
import { compileErase } from '../compiler/erase.ts'
import type { BandLayout } from '../compiler/places.ts'
import { compileSprite, timeSprite } from '../compiler/sprite.ts'
import type { CpcSprite, Strided } from '../../../runtime/cpc/sprite.ts'
import { PAGE_BYTES, PLANES } from '../../../runtime/cpc/video.ts'
import type { Block } from '../../../runtime/software/pixels.ts'
import { joinBytes } from '../../../core/bytes.ts'
import type { Encoded, MatchedSheet } from '../../../core/contract.ts'
import type { OnProgress } from '../../../core/tasks.ts'
import {
  blockTask,
  encodeCompiled,
  type CodeSettings,
  type CompiledBlock,
  type CompileJob,
  type Routine,
} from '../../software/compiled.ts'
import type { CpcOptions } from './schema.ts'

export const frameTask = blockTask('cpc-frame', compileBlock)

export async function encodeCode(
  options: CpcOptions,
  matched: MatchedSheet,
  job: CompileJob,
): Promise<Encoded<CpcSprite> & { fields: Strided }> {
  const { mode, colors, stride, stack, op, optimize, lineAlign, erase } = options
  const { fields, images } = await encodeCompiled(options, matched, job, {
    geometry: { planes: PLANES[mode], columns: stride, height: 8 * Math.floor(PAGE_BYTES / 8 / stride) },
    unit: 'NOPs',
    task: frameTask,
    settings: { stride, stack, op, optimize, lineAlign, erase },
  })
  return { fields: { machine: 'cpc', ...fields, mode, colors, stride }, images }
}

function compileBlock(
  block: Block,
  {
    stride,
    lineAlign,
    optimize,
    op,
    stack = false,
    erase,
  }: CodeSettings & Pick<CpcOptions, 'stride' | 'stack'>,
  onProgress?: OnProgress,
): CompiledBlock {
  const startLines = Array.from({ length: 8 / lineAlign }, (_, i) => i * lineAlign)
  const layouts: BandLayout[] =
    optimize === 'speed'
      ? startLines.map((phase) => ({ stride, bandLines: 8, phase }))
      : [{ stride, bandLines: lineAlign, phase: 0 }]
  const routineOf = (variants: Uint8Array[]): Routine => {
    const { data, offsets } = joinBytes(variants)
    // The variants share the eight start lines evenly: one serves all, or each serves its own.
    return {
      code: data,
      entries: Array.from({ length: 8 }, (_, line) => offsets[(line * offsets.length) >> 3]),
    }
  }

  const xor = op === 'xor'
  const variants = layouts.map((layout, i) => {
    onProgress?.(i / layouts.length)
    return compileSprite(block, { ...layout, xor, stack })
  })
  const times = variants.flatMap((code, i) => timeSprite(code, layouts[i]))
  const compiled = { draw: { ...routineOf(variants), best: Math.min(...times), worst: Math.max(...times) } }
  if (!erase) return compiled

  const changed = Array.from(block.mask, (mask, at) => (xor ? block.pixels[at] !== 0 : mask !== 0xff))
  const erasers = layouts.map((layout) => compileErase(changed, block.columns, layout))
  const save = routineOf(erasers.map(({ save }) => save))
  const restore = routineOf(erasers.map(({ restore }) => restore))
  return { ...compiled, erase: { save, restore, bufferBytes: changed.filter(Boolean).length } }
}
