/**
 * Sprites for libultra's sprite library on the Nintendo 64, as the N64 Programming Manual, 16.2, describes
 * them. The hardware's rules are in runtime/n64/.
 */
import { viewOf } from '../../core/bytes.ts'
import type { Encoded, Machine, BudgetRow } from '../../core/contract.ts'
import { hexNumber } from '../../core/hex.ts'
import * as codecs from '../../runtime/n64/codecs.ts'
import { FORMATS, rowBytes } from '../../runtime/n64/formats.ts'
import type { N64Sprite } from '../../runtime/n64/sprite.ts'
import { spriteAttr } from './attributes.ts'
import { directTexels } from './direct.ts'
import { chooseFormat, isIndexed } from './format.ts'
import { indexedRules, indexedTexels } from './indexed.ts'
import { packFrames } from './pack.ts'
import { FORMAT_NAMES, schema, type N64Options } from './schema.ts'
import { isShuffled } from './slice.ts'
import type { TexelSheet } from './texels.ts'
import { tmemBytes } from '../../runtime/n64/limits.ts'
import { totalBytes } from '../budget.ts'

export default {
  title: 'Nintendo 64',
  schema,
  codecs,
  flipsTiles: true,
  isBigEndian: true,
  exports: () => import('./export/index.ts'),

  async convert(job) {
    const format = chooseFormat(job)
    const leastBitsPerTexel = 4 << FORMATS[format === 'ci' ? 'ci4' : format].bmsiz
    job.foreseeData(leastBitsPerTexel)
    if (isIndexed(format)) {
      const { sheet, pens } = await job.pens(indexedRules(job, format))
      return { ...encode(indexedTexels({ ...job, sheet }, pens, format), job.options), sheet, pens }
    }
    const sheet = job.sourceColors()
    return { ...encode(await directTexels({ ...job, sheet }, format), job.options), sheet }
  },

  hardwareColor({ tlut }, pen) {
    const entry = viewOf(tlut).getUint16(2 * pen)
    return hexNumber(entry, 4)
  },

  budget,

  encodings: () => Object.fromEntries(FORMAT_NAMES.map((format) => [format, { format }])),
} satisfies Machine<typeof schema, N64Sprite>

function encode({ format, texels, palette, tlut }: TexelSheet, options: N64Options): Encoded<N64Sprite> {
  const { data, images } = packFrames(texels, format, options)
  const isCut = images.some(
    ({ slice }, i) => slice.width < texels[i].width || slice.height < texels[i].height,
  )
  const attr = spriteAttr(options.attr, isShuffled(options), isCut && options.overlap !== false)
  const cost = { bytes: data.length + tlut.length }
  return {
    fields: { machine: 'n64', encoding: 'raw', format, ...FORMATS[format], attr, palette, data, tlut, cost },
    images,
  }
}

function budget(sprites: N64Sprite[]): BudgetRow[] {
  const pieces = sprites.flatMap(({ format, frames }) =>
    frames.map(({ slice }) => ({
      used: rowBytes(FORMATS[format], slice.columns) * slice.rows,
      limit: tmemBytes(FORMATS[format]),
    })),
  )
  const tightest = pieces.reduce((a, b) => (b.used / b.limit > a.used / a.limit ? b : a))
  return [
    { label: 'Bytes of 4 MB of RDRAM', used: totalBytes(sprites), limit: 4 * 2 ** 20 },
    { label: 'Texture memory, for the tightest piece', ...tightest },
  ]
}
