/** Software sprites for the BBC Micro. The byte layout is in runtime/bbc/video.ts. */
import type { Pens } from '../../core/color/rules.ts'
import * as codecs from '../../runtime/bbc/codecs.ts'
import type { BbcSprite } from '../../runtime/bbc/sprite.ts'
import { lineBytes, PLANES, screenBase } from '../../runtime/bbc/video.ts'
import { pensByMode, totalBytes } from '../budget.ts'
import type { Machine, Encoded } from '../../core/contract.ts'
import { isQuickToCompile } from '../software/compiled.ts'
import { encodeSoftware, softwarePenRules } from '../software/encode.ts'
import { colorRules, describeInk, inksOf } from './colors.ts'
import { dataCost } from './copies.ts'
import { schema, type BbcOptions } from './schema.ts'
import type { Warn } from '../../core/context.ts'
import { pixelsPerByte } from '../../runtime/software/pixels.ts'

/** Where a program's memory starts on a machine with no disc filing system. */
const LOWEST_PAGE = 0xe00

export default {
  title: 'BBC Micro',
  processor: '6502',
  schema,
  codecs,
  sharesPens: true,

  async convert(job) {
    const { options, context } = job
    const rules = { ...softwarePenRules(PLANES[options.mode], options), ...colorRules(options) }
    const matched = await job.pens(rules)
    const { sheet, pens } = matched
    const encoded = options.compiled
      ? await (await import('./compiled.ts')).encodeCode(options, matched, job)
      : encodeData(options, pens, context.warn)
    const codec = encoded.fields.storage?.order === 'row' ? codecs.rows : undefined
    return { ...encoded, sheet, pens, codec }
  },

  hardwareColor: ({ inks }, pen) => describeInk(inks[pen]),

  budget(sprites) {
    const screen = sprites.reduce((lowest, { mode }) => Math.min(lowest, screenBase(mode)), Infinity)
    const bytes = {
      label: 'Bytes from &0E00 to the screen',
      used: totalBytes(sprites),
      limit: screen - LOWEST_PAGE,
    }
    return [bytes, ...pensByMode(sprites, PLANES)]
  },

  // Pixels are square where a line has 320 of them.
  pixelAspect: ({ mode }) => 320 / (lineBytes(mode) * pixelsPerByte(PLANES[mode])),

  encodings: (sprite, includeSlow) => ({
    'raw, no mask': { mask: 'none' },
    'raw, separate mask': { mask: 'separate' },
    'raw, mask table': { mask: 'table' },
    rle: { rle: true },
    ...((includeSlow || isQuickToCompile(sprite)) && {
      'compiled for size': { compiled: true, optimize: 'size' },
      'compiled for speed': { compiled: true, optimize: 'speed' },
    }),
  }),

  exports: () => import('./export/index.ts'),
} satisfies Machine<typeof schema, BbcSprite>

function encodeData(options: BbcOptions, pens: Pens, warn: Warn): Encoded<BbcSprite> {
  const { mode } = options
  const { fields, images } = encodeSoftware(
    options,
    pens,
    { planes: PLANES[mode], defaultMask: 'separate' },
    warn,
  )
  const cost = dataCost({ ...fields, mode, frames: images })
  return { fields: { ...fields, machine: 'bbc', mode, inks: inksOf(pens), cost }, images }
}
