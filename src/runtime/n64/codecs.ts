import { SpriteError } from '../error.ts'
import type { DrawOptions } from '../screen.ts'
import type { Codec } from '../sprite.ts'
import { FORMATS } from './formats.ts'
import { drawStruct, type Target } from './library.ts'
import { bitmapsOf, piecesOf, structOf, type N64Sprite } from './sprite.ts'
import { SP_FASTCOPY, SP_FRACPOS, SP_SCALE, SP_TEXSHUF, SP_Z, type Bitmap, type SpSprite } from './structs.ts'
import { decodeTexels, loadTlut, viewOf } from './texture.ts'

export interface N64DrawOptions<T = N64Sprite>
  extends
    DrawOptions<T>,
    Pick<SpSprite, 'scalex' | 'scaley' | 'expx' | 'expy' | 'alpha' | 'zdepth' | 'frac_s' | 'frac_t'> {
  /** `replace` is copy mode, which stores transparent texels too. */
  op?: 'over' | 'replace'
  /** In both directions, around the anchor. */
  scale?: number
  /** 0xRRGGBB, which multiplies each texel. */
  tint?: number
  /** `SP_*` attributes in place of the import's. Those that the data and the other options need are added. */
  attr?: number
}

const bitmapsByData = /* @__PURE__ */ new WeakMap<Uint8Array, (Bitmap[] | undefined)[]>()

export const raw: Codec<N64Sprite, Target> = {
  draw(screen, sprite, frame, x, y, options: N64DrawOptions) {
    const { op = 'over', scale = 1, scalex = scale, scaley = scale, tint = 0xffffff, alpha = 255 } = options
    const {
      attr = op === 'over' ? sprite.attr : 0,
      expx = 0,
      expy = 0,
      zdepth,
      frac_s = 0,
      frac_t = 0,
    } = options
    if (op !== 'over' && op !== 'replace')
      throw new SpriteError(`${sprite.name}: the N64 has no op ${op as string}: use over or replace`)
    let bitmaps = bitmapsByData.get(sprite.data)
    if (!bitmaps) bitmapsByData.set(sprite.data, (bitmaps = []))
    const { anchor } = sprite.frames[frame]

    const struct = structOf(sprite, frame, (bitmaps[frame] ??= bitmapsOf(sprite, frame)))

    struct.x = far(x - Math.round(anchor.x * (scalex - 1)))
    struct.y = far(y - Math.round(anchor.y * (scaley - 1)))
    struct.scalex = scalex
    struct.scaley = scaley
    struct.expx = expx
    struct.expy = expy
    struct.zdepth = zdepth ?? 0
    struct.red = tint >> 16
    struct.green = tint >> 8
    struct.blue = tint
    struct.alpha = Math.max(0, Math.min(alpha, 255))
    struct.frac_s = frac_s
    struct.frac_t = frac_t
    struct.attr =
      (attr & ~SP_TEXSHUF) |
      (sprite.attr & SP_TEXSHUF) |
      SP_SCALE |
      SP_FRACPOS |
      (zdepth === undefined ? 0 : SP_Z) |
      (op === 'over' ? 0 : SP_FASTCOPY)
    drawStruct(screen, struct, 0)
  },

  decode({ format, frames, data, attr, tlut }, frame) {
    const { width, height, slice, offset: start } = frames[frame]
    const pixels = new Uint32Array(width * height)
    const slots = new Uint16Array(256)
    loadTlut(slots, tlut)
    for (const piece of piecesOf(FORMATS[format], frames[frame], slice)) {
      const { columns } = piece
      const shape = { ...FORMATS[format], columns, rows: piece.height, shuffled: (attr & SP_TEXSHUF) > 0 }
      const texels = decodeTexels(shape, viewOf(data.subarray(start + piece.offset)), slots)
      for (let y = 0; y < piece.height; y++)
        pixels.set(texels.subarray(y * columns, y * columns + piece.width), (piece.y + y) * width + piece.x)
    }
    return { width, height, pixels: pixels.map((pixel) => (pixel >>> 24 ? pixel : 0)) }
  },
}

/** Keeps a position that is far off the screen, or no number, from wrapping onto it. */
function far(position: number): number {
  return Math.abs(position) < 2 ** 24 ? position : 2 ** 24
}
