/** Hardware sprites for the Amstrad Plus and GX4000. The registers are in runtime/cpcplus/asic.ts. */
import { copyNops, uploadNops } from '../routines/timing.ts'
import type { Pens } from '../../../core/color/rules.ts'
import { PAGE_BYTES } from '../../../runtime/cpc/video.ts'
import { SLOTS } from '../../../runtime/cpcplus/asic.ts'
import * as codecs from '../../../runtime/cpcplus/codecs.ts'
import { cellCount, type PlusSprite } from '../../../runtime/cpcplus/sprite.ts'
import { largestSize } from '../../../core/sizes.ts'
import { colorCount, total, totalBytes, costOf } from '../../budget.ts'
import { FIRMWARE_COLORS, GAMUTS } from '../gamuts.ts'
import { joinBytes } from '../../../core/bytes.ts'
import type { CompileJob } from '../../software/compiled.ts'
import type { Machine, Encoded } from '../../../core/contract.ts'
import { checkCells, packCells, toCells } from './cells.ts'
import { writeRuns } from './runs.ts'
import { schema } from './schema.ts'
import { planUploads } from './uploads.ts'
import type { Options } from '../../../core/options/common.ts'
import type { Sheet } from '../../../core/sheet/sheet.ts'

export default {
  title: 'Amstrad Plus',
  processor: 'z80',
  schema,
  codecs,
  exports: () => import('../export/index.ts'),

  sharesPens: true,

  // Sixteen hardware sprites cannot show a level, so it goes in screen memory, in the mode that the screen starts in.
  levelsGoTo: { sprite: 'cpc', colors: 4096, mode: 1 },

  async convert(job) {
    const { options, context } = job
    const isCut =
      job.sheet.frames.length > 1 || Boolean(options.frame ?? options.grid ?? options.crop ?? options.sheet)
    checkCells(largestSize(job.sheet.images), isCut, context.warn)
    const { sheet, pens } = await job.pens({
      count: options.pack === 4 ? 4 : 16,
      gamut: GAMUTS[4096],
      clearPenZero: true,
      prefersPerceptual: true,
      numbered: FIRMWARE_COLORS,
    })
    const encoded = await encode(options, sheet, pens, job)
    return { ...encoded, sheet, pens }
  },

  hardwareColor: ({ palette }, pen) => (pen === 0 ? 'transparent' : GAMUTS[4096].describe(palette[pen])),

  budget: (sprites) => [
    { label: 'Bytes of 64 KB, less the screen', used: totalBytes(sprites), limit: 3 * PAGE_BYTES },
    { label: 'Sprite pens', used: colorCount(sprites), limit: 15 },
    { label: 'Hardware sprites, to show one of each', used: total(sprites, cellCount), limit: SLOTS },
  ],

  encodings: ({ palette, width, height, frames }, includeSlow) => ({
    raw: { pack: 1 },
    'raw, 2 pixels a byte': { pack: 2 },
    ...(palette.length <= 4 && { 'raw, 4 pixels a byte': { pack: 4 } }),
    rle: { rle: true },
    'rle, full uploads': { rle: true, delta: false },
    // Compiling a large sheet would hold up the report.
    ...((includeSlow || cellCount({ width, height }) * frames.length <= 32) && {
      compiled: { compiled: true },
      'compiled, with the stack': { compiled: true, stack: true },
    }),
  }),
} satisfies Machine<typeof schema, PlusSprite>

async function encode(
  options: Options<typeof schema>,
  sheet: Sheet,
  pens: Pens,
  job: CompileJob,
): Promise<Encoded<PlusSprite>> {
  const cells = toCells(pens.images)
  const pinned = options.palette !== undefined
  const common = { machine: 'cpcplus', palette: pens.palette, pens: pens.used, pinned } as const

  if (options.compiled) {
    const { compileUploads } = await import('./compiled.ts')
    const { images, ...code } = await compileUploads(sheet, cells, options, job)
    return { fields: { ...common, encoding: 'compiled', ...code, pinned: true }, images }
  }

  if (options.rle) {
    const plan = planUploads(sheet, cells, options.delta)
    const streams = plan.changes.map(({ before, after }) => writeRuns(before, after))
    const { data, uploads, images } = plan.join(streams)
    const times = uploads.map(({ offset }) => uploadNops(data, offset))
    const cost = costOf(data.length, times, 'NOPs')
    return { fields: { ...common, encoding: 'rle', data, uploads, cost }, images }
  }

  const { pack } = options
  const { data, offsets } = joinBytes(cells.map((image) => packCells(image, pack)))
  const cost = costOf(data.length, [copyNops(pack, cellCount(largestSize(pens.images)))], 'NOPs')
  const images = offsets.map((offset) => ({ offset }))
  return { fields: { ...common, encoding: 'raw', pack, data, cost }, images }
}
