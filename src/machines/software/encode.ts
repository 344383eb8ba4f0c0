/** The data encodings of software sprites, for any machine that packs pixels in planes. */
import type { PenRules, Pens } from '../../core/color/rules.ts'
import { SpriteError } from '../../runtime/error.ts'
import { pixelsPerByte, solidByte, type Planes } from '../../runtime/software/pixels.ts'
import type { MaskKind, SoftwareSprite, Storage } from '../../runtime/software/sprite.ts'
import { joinBytes } from '../../core/bytes.ts'
import type { Encoded } from '../../core/contract.ts'
import { packImages } from './blocks.ts'
import type { StoredFrame } from './copies.ts'
import { storeRaw } from './raw.ts'
import { storeRuns } from './runs.ts'
import type { SoftwareOptions } from './schema.ts'
import type { Warn } from '../../core/context.ts'

export interface SoftwareTarget {
  planes: Planes
  /** The stored mask that the machine's own tools favor. */
  defaultMask: MaskKind
}

export interface SoftwareEncoded {
  fields: Omit<Encoded<SoftwareSprite>['fields'], 'machine'>
  images: StoredFrame[]
}

export function softwarePenRules(
  planes: Planes,
  { mask, transparentPen }: SoftwareOptions,
): Omit<PenRules, 'gamut'> {
  return {
    count: 1 << planes.length,
    reservedPen: mask === 'table' ? (transparentPen ?? 0) : undefined,
    solid: mask === 'none',
    prefersPerceptual: true,
  }
}

/** What every encoding of a software sprite says about itself. */
export function commonFields(
  options: SoftwareOptions,
  { palette, used }: Pens,
): Pick<SoftwareSprite, 'mode' | 'preshift' | 'palette' | 'pens' | 'pinned'> {
  const { mode, preshift = false } = options
  return { mode, preshift, palette, pens: used, pinned: options.palette !== undefined }
}

export function encodeSoftware(
  options: SoftwareOptions,
  pens: Pens,
  target: SoftwareTarget,
  warn: Warn,
): SoftwareEncoded {
  const { planes } = target
  const storage = options.rle ? undefined : chooseStorage(options, pens, target, warn)
  const fillPen = storage?.transparentPen ?? 0
  const padding = solidByte(planes, fillPen)
  const copies = packImages(pens.images, planes, options.preshift ?? false, fillPen)
  const { data, offsets } = joinBytes(
    copies.flat().map((block) => (storage ? storeRaw(block, storage, padding) : storeRuns(block))),
  )
  return {
    fields: {
      encoding: storage ? 'raw' : 'rle',
      ...commonFields(options, pens),
      ...(storage && { storage }),
      data,
      cost: { bytes: data.length },
    },
    images: copies.map(({ length: shiftCount }, image) => {
      const shifts = offsets.slice(image * shiftCount, (image + 1) * shiftCount)
      const { width, height } = pens.images[image]
      const offset = shifts[0]
      return options.preshift ? { width, height, offset, shifts } : { width, height, offset }
    }),
  }
}

function chooseStorage(options: SoftwareOptions, pens: Pens, target: SoftwareTarget, warn: Warn): Storage {
  const { transparentPen, invertMask = false, order = 'row', header = false } = options
  const mask = options.mask ?? impliedMask(options, pens, target)
  const isStored = mask === 'interleaved' || mask === 'separate'
  if (invertMask && !isStored)
    throw new SpriteError(`invertMask needs a stored mask, not mask=${mask}. Use interleaved or separate.`)
  const isAsked = options.mask !== undefined || invertMask || transparentPen !== undefined
  if (isAsked && mask !== 'none' && !pens.hasTransparency) {
    warn(
      'it has a mask, but nothing in it is transparent. Name the transparent color with key=RRGGBB, or with palette= and transparentPen=N.',
    )
  }
  if (mask === 'table' && pens.used.includes(transparentPen ?? 0)) {
    throw new SpriteError(
      'remap sends a color to pen 0, which mask=table keeps for transparent pixels. Add transparentPen=0, or choose another pen.',
    )
  }
  const uneven = order.endsWith('gray') && pens.images.find(({ height }) => height % 8 !== 0)
  if (uneven)
    throw new SpriteError(
      `order=${order} needs a height that is a multiple of 8, not ${uneven.height}. Pad the art, or use order=row.`,
    )
  return { mask, invertMask, order, header, transparentPen: isStored ? 0 : (transparentPen ?? 0) }
}

/** The mask for an import that names none. */
function impliedMask(
  options: SoftwareOptions,
  pens: Pens,
  { planes, defaultMask }: SoftwareTarget,
): MaskKind {
  if (options.invertMask) return defaultMask
  if (options.transparentPen !== undefined) return 'table'
  const hasPadding = options.preshift || pens.images.some(({ width }) => width % pixelsPerByte(planes) !== 0)
  return pens.hasTransparency || hasPadding ? defaultMask : 'none'
}
