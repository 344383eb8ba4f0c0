/** The world that shows a texture, with its param table, in each of the three BGMAP modes. */
import type { Point } from '../../sprite.ts'
import { AFFINE, HBIAS, HEIGHT, WIDTH } from '../vip.ts'
import type { TextureSpec } from './texture.ts'

/** Where a row of the world starts in the texture, and how far each pixel steps. All in pixels. */
export interface AffineRow extends Point {
  dx: number
  dy: number
  parallax?: number
}

export interface Effects {
  /** Radians, clockwise. */
  rotation: number
  scale: number | Point
  /** Replaces the default transform. Row 0 is the top of `size`. */
  affine?: (row: number) => AffineRow
  /** What `affine` fills, in pixels: the texture's size unless given. */
  size?: { width: number; height: number }
  /** How many pixels farther right in the texture a row starts: for both eyes, or for the left and the right. */
  hbias?: (row: number) => number | readonly [number, number]
}

/** A world's rectangle. `inset` is how far left of the texture it starts, and `params` gives a row of its table. */
export interface Window extends Point {
  width: number
  height: number
  inset: number
  params?: (row: number, mx: number, my: number) => number[]
}

/** Halfwords in a row of a param table. */
export function rowLength(mode: number): number {
  return mode === AFFINE ? 8 : mode === HBIAS ? 2 : 0
}

/** Nothing, if no eye can see it. `center` is in whole pixels. */
export function windowOf(
  mode: number,
  texture: TextureSpec,
  effects: Effects,
  center: Point,
  parallax: number,
): Window | undefined {
  const reach = Math.abs(parallax)
  const window =
    mode === AFFINE
      ? affineWindow(texture, effects, center, reach)
      : flatWindow(mode, texture, effects, center, reach)
  const { x, y, width, height } = window
  const isSeen =
    width > 0 && height > 0 && x - reach < WIDTH && x + width + reach > 0 && y < HEIGHT && y + height > 0
  return isSeen ? window : undefined
}

/** Half of the padding is room to move into, and the other half is what comes into view. */
function flatWindow(
  mode: number,
  { cols, rows, padding }: TextureSpec,
  { hbias }: Effects,
  center: Point,
  reach: number,
): Window {
  const margin = mode === HBIAS ? padding.cols * 4 : 0
  const params = (row: number): number[] => {
    const shift = hbias?.(row) ?? 0
    return (typeof shift === 'number' ? [shift, shift] : shift).map(Math.round)
  }
  const left = center.x - cols * 4
  const x = Math.max(left - margin, -reach)
  const size = { width: left + cols * 8 + margin - x, height: rows * 8 }
  return { x, y: center.y - rows * 4, ...size, inset: left - x, ...(mode === HBIAS && { params }) }
}

/** Clipped to the screen, so that a large scale needs no large table. */
function affineWindow(texture: TextureSpec, effects: Effects, center: Point, reach: number): Window {
  const { width, height, rowAt } = effects.affine
    ? { width: texture.cols * 8, height: texture.rows * 8, ...effects.size, rowAt: effects.affine }
    : defaultTransform(texture, effects)
  const [left, top] = [center.x - (width >> 1), center.y - (height >> 1)]
  const [x, y] = [Math.max(left, -reach), Math.max(top, 0)]
  return {
    x,
    y,
    width: Math.min(left + width, WIDTH + reach) - x,
    height: Math.min(top + height, HEIGHT) - y,
    inset: 0,
    params(row, mx, my) {
      const line = rowAt(row + y - top)
      const [u, v] = [mx + line.x + line.dx * (x - left), my + line.y + line.dy * (x - left)]
      return [u * 8, line.parallax ?? 0, v * 8, line.dx * 512, line.dy * 512].map(Math.round)
    },
  }
}

/** Turns and scales about the center. The world shrinks rather than look beyond the padding at other textures. */
function defaultTransform(
  { cols, rows, padding }: TextureSpec,
  { rotation, scale }: Effects,
): { width: number; height: number; rowAt: (row: number) => AffineRow } {
  const { x: scaleX, y: scaleY } = typeof scale === 'number' ? { x: scale, y: scale } : scale
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)]
  const [halfX, halfY] = [cols * 4, rows * 4]
  // The steps through the texture for one pixel across the world, and for one down it.
  const [dx, dy, downX, downY] = [cos / scaleX, -sin / scaleY, sin / scaleX, cos / scaleY]
  const reachX = Math.abs(halfX * scaleX * cos) + Math.abs(halfY * scaleY * sin)
  const reachY = Math.abs(halfX * scaleX * sin) + Math.abs(halfY * scaleY * cos)
  const fit = Math.min(
    1,
    (halfX + padding.cols * 8) / (Math.abs(dx) * reachX + Math.abs(downX) * reachY),
    (halfY + padding.rows * 8) / (Math.abs(dy) * reachX + Math.abs(downY) * reachY),
  )
  // A step has 7 whole bits, and a sprite that needs more is a few pixels wide.
  const isTiny = !(Math.min(Math.abs(scaleX), Math.abs(scaleY)) > 1 / 64)
  const [width, height] = [reachX, reachY].map((reach) => (isTiny ? 0 : 2 * Math.round(reach * fit)))
  const rowAt = (row: number): AffineRow => {
    const [i, j] = [0.5 - width / 2, row + 0.5 - height / 2]
    return { x: halfX + dx * i + downX * j, y: halfY + dy * i + downY * j, dx, dy }
  }
  return { width, height, rowAt }
}
