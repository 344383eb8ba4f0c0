/** Software sprites for the BBC Micro. The byte layout is in runtime/bbc/video.ts. */
import type { Pens } from '../../color/rules.ts'
import * as codecs from '../../runtime/bbc/codecs.ts'
import type { BbcSprite } from '../../runtime/bbc/sprite.ts'
import { PLANES } from '../../runtime/bbc/video.ts'
import type { Machine } from '../machine.ts'
import { encodePacked, packedPenRules } from '../packed/encode.ts'
import { colorRules, describeInk, inksOf } from './colors.ts'
import { schema } from './schema.ts'

export default {
  title: 'BBC Micro',
  schema,
  codecs,

  penRules: ({ options }) => ({ ...packedPenRules(PLANES[options.mode], options), ...colorRules(options) }),

  encode({ options, context }, pens) {
    const { mode } = options
    const target = { planes: PLANES[mode], usualMask: 'separate' } as const
    const { fields, images } = encodePacked(options, pens, target, context.warn)
    return { fields: { machine: 'bbc', ...fields, mode, inks: inksOf(pens) }, images }
  },

  hardwareColor: ({ inks }, pen) => describeInk(inks[pen]),

  encodings: () => ({
    'raw, no mask': { mask: 'none' },
    'raw, separate mask': { mask: 'separate' },
    'raw, mask table': { mask: 'table' },
    rle: { rle: true },
  }),

  exports: () => import('./exports.ts'),
} satisfies Machine<typeof schema, BbcSprite, Pens>
