/** Drawing for every encoding that is data. They differ only in how a frame is read from the bytes. */
import { touches } from '../bounds.ts'
import { claimSprite, liveClaim, releasePens, type Claim } from '../claims.ts'
import { SpriteError } from '../error.ts'
import { isOpaque } from '../opacity.ts'
import { FLIP_COUNT, flipNumber } from '../options.ts'
import type { Op } from '../screen.ts'
import type { Codec } from '../sprite.ts'
import { blockPixels, flipBlock, shiftBlock } from './block.ts'
import { movePens, type Block, type Planes } from './pixels.ts'
import { preparedVariants } from './prepared.ts'
import { enableRepaint } from './repaint.ts'
import { checkMode, type SoftwareDrawOptions, type SoftwareSprite } from './sprite.ts'
import { plot, type Stamp } from './stamp.ts'
import type { Surface } from './surface.ts'

/** Reads one stored copy of a frame: `shift` is 0 unless the sprite is pre-shifted. */
export type BlockReader = (sprite: SoftwareSprite, planes: Planes, frame: number, shift: number) => Block

const OPS: Op[] = ['over', 'replace', 'xor']

export function softwareCodec(
  planesByMode: Record<number, Planes>,
  read: BlockReader,
  name?: string,
): Codec<SoftwareSprite, Surface> {
  function createStamp(
    sprite: SoftwareSprite,
    frame: number,
    shift: number,
    claim: Claim,
    options: SoftwareDrawOptions,
  ): Stamp {
    const planes = planesByMode[sprite.mode]
    const storedShift = sprite.preshift ? shift : 0
    let block = read(sprite, planes, frame, storedShift)
    if (options.flip) block = flipBlock(block, planes, storedShift, sprite.frames[frame].width, options.flip)
    translateForOp(block, planes, claim, options)
    if (shift !== storedShift) block = shiftBlock(block, planes, shift)
    // A copy by spreading would have a shape of its own in V8, which slows every draw.
    return Object.assign(block, { wordsByLine: [] })
  }

  return {
    name,
    draw(surface, sprite, frame, x, y, options: SoftwareDrawOptions) {
      checkMode(sprite, surface.mode)
      const { byteWidth, clip, bank } = surface
      const { width, height } = sprite.frames[frame]
      const column = Math.floor(x / byteWidth)
      const shift = options.shift || sprite.preshift ? x & (byteWidth - 1) : 0
      const variant = variantOf(sprite, options) * byteWidth + shift
      const left = column * byteWidth
      const paddedWidth = Math.ceil((width + shift) / byteWidth) * byteWidth
      if (!touches(clip, left, y, paddedWidth, height)) return

      const coversClip =
        y <= 0 && y + height >= clip.bottom && left + shift <= 0 && left + shift + width >= clip.right
      const mayHideAll = coversClip && clip === surface.bounds && options.op !== 'xor'
      // What a picture hides needs no pens, so a new backdrop can have them all.
      if (mayHideAll && !liveClaim(bank, sprite) && isOpaque(sprite, frame)) releasePens(bank)

      enableRepaint(surface)
      const claim = claimSprite(bank, sprite, options)
      const stamps = preparedVariants(surface.stamps, sprite, frame, claim)
      stamps[variant] ??= createStamp(sprite, frame, shift, claim, options)
      plot(surface, stamps[variant], column, y)
    },

    decode(sprite, frame) {
      const planes = planesByMode[sprite.mode]
      const block = read(sprite, planes, frame, 0)
      return blockPixels(block, planes, sprite.frames[frame].width, sprite.palette)
    },
  }
}

/** A number for each way to draw a frame under one pen table. */
function variantOf({ name }: SoftwareSprite, { op, flip, solid }: SoftwareDrawOptions): number {
  const opNumber = op === undefined ? 0 : OPS.indexOf(op)
  if (opNumber < 0) throw new SpriteError(`${name} cannot be drawn with op ${op}: use over, replace or xor`)
  const solidNumber = solid === undefined ? 0 : 1
  return (opNumber * 2 + solidNumber) * FLIP_COUNT + flipNumber(flip)
}

/** Rewrites a block in the screen's pens, such that `(screen & mask) ^ pixels` carries out the op. */
function translateForOp(
  { pixels, mask }: Block,
  planes: Planes,
  { table }: Claim,
  { op, solid }: SoftwareDrawOptions,
): void {
  const drawsTransparent = op === 'replace' && solid === undefined
  movePens(planes, pixels, table)
  for (let at = 0; at < pixels.length; at++) {
    const drawnBits = drawsTransparent ? 0xff : ~mask[at]
    pixels[at] &= drawnBits
  }
  if (op === 'xor') mask.fill(0xff)
  if (op === 'replace') mask.fill(0)
}
