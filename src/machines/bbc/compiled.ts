/** The `compiled` encoding of the BBC Micro's sprites: each frame is 6502 code. */
import type { Encoded, MatchedSheet } from '../../core/contract.ts'
import type { BbcSprite } from '../../runtime/bbc/sprite.ts'
import { geometry, lineBytes } from '../../runtime/bbc/video.ts'
import { blockTask, encodeCompiled, type CompileJob } from '../software/compiled.ts'
import { inksOf } from './colors.ts'
import { compile } from './compiler/compile.ts'
import type { BbcOptions } from './schema.ts'

export const frameTask = blockTask('bbc-frame', compile)

export async function encodeCode(
  options: BbcOptions,
  matched: MatchedSheet,
  job: CompileJob,
): Promise<Encoded<BbcSprite>> {
  const { mode, op, optimize, lineAlign, erase } = options
  const { fields, images } = await encodeCompiled(options, matched, job, {
    geometry: geometry(mode),
    unit: 'cycles',
    task: frameTask,
    settings: { lineBytes: lineBytes(mode), op, optimize, lineAlign, erase },
    mayShareRoutines: true,
  })
  return { fields: { ...fields, machine: 'bbc', mode, inks: inksOf(matched.pens) }, images }
}
