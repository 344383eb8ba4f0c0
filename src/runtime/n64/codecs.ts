import { pixelOf } from '../pixel.ts'
import type { DrawOptions } from '../screen.ts'
import type { Codec } from '../sprite.ts'
import { axisOf, checkModes, drawPiece, paintOf, refuse, spanOf, type Target } from './placement.ts'
import { piecesOf, type N64Sprite, type Piece } from './sprite.ts'
import { SP_FASTCOPY, SP_HIDDEN, SP_TEXSHUF, SP_Z, type SpSprite } from './structs.ts'
import { decodeTexture, type Texture } from './texture.ts'

export * from '../module.ts'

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
  /** `SP_*` attributes in place of the import's. Those that the data and the other options need are implied. */
  attr?: number
}

function decodePieces(sprite: N64Sprite, index: number): [Piece, Texture][] {
  const { data, attr, tlut, frames } = sprite
  const { offset, slice } = frames[index]
  return piecesOf(sprite, frames[index], slice).map((piece) => [
    piece,
    decodeTexture(
      sprite,
      data.subarray(offset + piece.offset),
      piece.columns,
      slice.rows,
      (attr & SP_TEXSHUF) > 0,
      tlut,
    ),
  ])
}

export const raw: Codec<N64Sprite, Target> = {
  draw(screen, sprite, frame, x, y, options: N64DrawOptions) {
    const { op = 'over', scale = 1, scalex = scale, scaley = scale, tint = 0xffffff, alpha = 255 } = options
    const { expx = 0, expy = 0, frac_s = 0, frac_t = 0, zdepth } = options
    const { anchor, slice, unfit } = sprite.frames[frame]
    if (unfit) refuse(sprite, `${unfit}: remove slice=none`)
    if (op !== 'over' && op !== 'replace') refuse(sprite, 'op is over or replace')
    const attr =
      (op === 'over' ? (options.attr ?? sprite.attr) : (options.attr ?? 0) | SP_FASTCOPY) |
      (zdepth === undefined ? 0 : SP_Z)
    if (attr & SP_HIDDEN) return

    const { xmin, xmax, ymin, ymax } = screen.scissor
    const across = axisOf(
      attr,
      x - Math.round(anchor.x * (scalex - 1)),
      scalex,
      frac_s,
      xmin,
      xmax,
      screen.width,
    )
    const down = axisOf(
      attr,
      y - Math.round(anchor.y * (scaley - 1)),
      scaley,
      frac_t,
      ymin,
      ymax,
      screen.height,
    )
    checkModes(screen, sprite, attr, across, down)
    const paint = paintOf(screen, attr, pixelOf(tint, Math.max(0, Math.min(alpha, 255))) | 0, zdepth)

    let frames = screen.textures.get(sprite.data)
    if (!frames) screen.textures.set(sprite.data, (frames = []))
    for (const [piece, texture] of (frames[frame] ??= decodePieces(sprite, frame))) {
      const columns = spanOf(across, piece.x, piece.width, (piece.x / slice.width) * (expx | 0))
      const rows = spanOf(down, piece.y, piece.height, (piece.y / slice.height) * (expy | 0))
      if (columns && rows) drawPiece(screen, attr, texture, columns, rows, paint)
    }
  },

  decode(sprite, frame) {
    const { width, height } = sprite.frames[frame]
    const pixels = new Uint32Array(width * height)
    for (const [piece, texture] of decodePieces(sprite, frame)) {
      for (let y = 0; y < piece.height; y++) {
        for (let x = 0; x < piece.width; x++) {
          const pixel = texture.pixels[y * piece.columns + x]
          if (pixel >>> 24) pixels[(piece.y + y) * width + piece.x + x] = pixel
        }
      }
    }
    return { width, height, pixels }
  },
}
