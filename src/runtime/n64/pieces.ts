/** The pieces of an imported frame, as textures. */
import { remember } from '../remember.ts'
import { FLIP_COUNT, flipNumber, flipsX, flipsY, type Flip } from '../options.ts'
import { piecesOf, type N64Sprite, type Piece } from './sprite.ts'
import { SP_TEXSHUF } from './structs.ts'
import { decodeTexture, textureOf, type Texture } from './texture.ts'

export interface DecodedPiece {
  piece: Piece
  texture: Texture
}

/** By a sprite's data, and then by frame and flip. */
export type PieceCache = WeakMap<Uint8Array, (DecodedPiece[] | undefined)[]>

/** A screen decodes each frame once for each flip. */
export function cachedPieces(
  cache: PieceCache,
  sprite: N64Sprite,
  frame: number,
  flip?: Flip,
): DecodedPiece[] {
  const known = remember(cache, sprite.data, () => [])
  const at = frame * FLIP_COUNT + flipNumber(flip)
  known[at] ??= flip ? mirroredPieces(sprite, frame, flip) : decodePieces(sprite, frame)
  return known[at]
}

/** The frame's pixels row by row, with the colors of transparent texels too. */
export function frameTexels(sprite: N64Sprite, frame: number): Int32Array {
  const { width, height } = sprite.frames[frame]
  const pixels = new Int32Array(width * height)
  for (const { piece, texture } of decodePieces(sprite, frame)) {
    for (let y = 0; y < piece.height; y++) {
      const start = y * piece.columns
      pixels.set(texture.pixels.subarray(start, start + piece.width), (piece.y + y) * width + piece.x)
    }
  }
  return pixels
}

function decodePieces(sprite: N64Sprite, frame: number): DecodedPiece[] {
  const { data, attr, tlut, frames } = sprite
  const { offset, slice } = frames[frame]
  const shuffled = (attr & SP_TEXSHUF) > 0
  return piecesOf(sprite, frames[frame], slice).map((piece) => {
    const bytes = data.subarray(offset + piece.offset)
    return { piece, texture: decodeTexture(sprite, bytes, piece.columns, slice.rows, shuffled, tlut) }
  })
}

/**
 * The sprite library cannot mirror, so the texels are mirrored and cut again. As in an import, a piece's padding
 * holds the next texels, or else repeats the frame's edge.
 */
function mirroredPieces(sprite: N64Sprite, frame: number, flip: Flip): DecodedPiece[] {
  const { width, height, slice } = sprite.frames[frame]
  const texels = frameTexels(sprite, frame)
  return piecesOf(sprite, { width, height }, slice).map((piece) => {
    const { columns } = piece
    const pixels = new Int32Array(columns * slice.rows).map((_, at) => {
      const x = Math.min(piece.x + (at % columns), width - 1)
      const y = Math.min(piece.y + Math.floor(at / columns), height - 1)
      const column = flipsX(flip) ? width - 1 - x : x
      const row = flipsY(flip) ? height - 1 - y : y
      return texels[row * width + column]
    })
    return { piece, texture: textureOf(pixels, columns, slice.rows) }
  })
}
