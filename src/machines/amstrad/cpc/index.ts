/** Software sprites for the Amstrad CPC. The byte layout is in runtime/cpc/video.ts. */
import { rawNops, runsNops } from '../routines/timing.ts'
import type { Pens } from '../../../core/color/rules.ts'
import * as codecs from '../../../runtime/cpc/codecs.ts'
import type { CpcSprite } from '../../../runtime/cpc/sprite.ts'
import { LINES, PAGE_BYTES, PLANES, LINE_BYTES } from '../../../runtime/cpc/video.ts'
import { SpriteError } from '../../../runtime/error.ts'
import { pensByMode, totalBytes, costOf } from '../../budget.ts'
import type { Machine, Encoded } from '../../../core/contract.ts'
import { distinctSizes } from '../../software/copies.ts'
import { encodeSoftware, softwarePenRules } from '../../software/encode.ts'
import { drawableCopies } from './copies.ts'
import { FIRMWARE_COLORS, GAMUTS } from '../gamuts.ts'
import { schema, type CpcOptions } from './schema.ts'
import type { Warn } from '../../../core/context.ts'
import { isQuickToCompile } from '../../software/compiled.ts'
import { pixelsPerByte } from '../../../runtime/software/pixels.ts'

export default {
  title: 'Amstrad CPC',
  processor: 'z80',
  schema,
  codecs,
  exports: () => import('../export/index.ts'),

  sharesPens: true,

  async convert(job) {
    const { options, context } = job
    const rules = {
      ...softwarePenRules(PLANES[options.mode], unmaskedIfScreen(options)),
      gamut: GAMUTS[options.colors],
      numbered: FIRMWARE_COLORS,
    }
    const matched = await job.pens(rules)
    const { sheet, pens } = matched
    const encoded = options.compiled
      ? await (await import('./compiled.ts')).encodeCode(options, matched, job)
      : encodeData(options, pens, context.warn)
    const codec = encoded.fields.storage?.order === 'row' ? codecs.rows : undefined
    return { ...encoded, sheet, pens, codec }
  },

  hardwareColor: ({ colors, palette }, pen) => GAMUTS[colors].describe(palette[pen]),

  budget: (sprites) => [
    { label: 'Bytes of 64 KB, less the screen', used: totalBytes(sprites), limit: 3 * PAGE_BYTES },
    ...pensByMode(sprites, PLANES),
  ],

  pixelAspect: ({ mode }) => 2 / 2 ** mode,

  encodings: (sprite, includeSlow) => ({
    'raw, no mask': { mask: 'none' },
    'raw, interleaved mask': { mask: 'interleaved' },
    'raw, mask table': { mask: 'table' },
    rle: { rle: true },
    ...((includeSlow || isQuickToCompile(sprite)) && {
      compiled: { compiled: true },
      'compiled, with the stack': { compiled: true, stack: true },
      'compiled for speed': { compiled: true, optimize: 'speed' },
    }),
  }),
} satisfies Machine<typeof schema, CpcSprite>

function encodeData(options: CpcOptions, pens: Pens, warn: Warn): Encoded<CpcSprite> {
  const { mode, colors, stack } = options
  if (options.order === 'screen') checkWholeScreen(options, pens)
  const planes = PLANES[mode]
  const target = { planes, defaultMask: 'interleaved' } as const
  const { fields, images } = encodeSoftware(unmaskedIfScreen(options), pens, target, warn)

  const { data, storage } = fields
  const copies = drawableCopies(images, planes)
  const times = storage
    ? distinctSizes(copies).map((size) => rawNops(storage, size, stack))
    : copies.map(({ offset, height }) => runsNops(data, offset, height))
  const cost = costOf(data.length, times, 'NOPs')
  return { fields: { machine: 'cpc', ...fields, mode, colors, cost, ...(stack && { stack }) }, images }
}

function unmaskedIfScreen(options: CpcOptions): CpcOptions {
  return options.order === 'screen' ? { ...options, mask: 'none' } : options
}

function checkWholeScreen({ mode, mask = 'none', preshift }: CpcOptions, { images }: Pens): void {
  if (mask !== 'none' || preshift)
    throw new SpriteError(
      'order=screen is a copy of screen memory, so it has no mask or preshift. Remove those.',
    )
  const width = LINE_BYTES * pixelsPerByte(PLANES[mode])
  const misfit = images.find((image) => image.width !== width || image.height !== LINES)
  if (misfit) {
    throw new SpriteError(
      `order=screen needs ${width}x${LINES} pixels in mode ${mode}, not ${misfit.width}x${misfit.height}. Use crop= or pixel=, or another mode.`,
    )
  }
}
