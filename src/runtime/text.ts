import { SpriteError } from './error.ts'
import { drawCells, drawCorner } from './map.ts'
import type { Canvas } from './screen.ts'
import type { Sprite } from './sprite.ts'

export interface TextOptions {
  /** The character of each frame, in order. Unless given, the frames count up from `first`. */
  chars?: string
  /** The code of the first frame's character: 32, the space, unless given. */
  first?: number
  /** Pixels from one letter to the next; each frame's own width unless given. */
  advance?: number
  /** Pixels from one line to the next; the font's height unless given. */
  lineHeight?: number
}

/** Draws text whose top left corner is at x, y. Other options go on to the screen's `draw`. */
export function drawText<T extends Sprite, Options>(
  screen: Canvas<NoInfer<T>, Options>,
  font: T,
  text: string,
  x: number,
  y: number,
  options?: TextOptions & Omit<Options, 'frame'>,
): void {
  const { chars, first = 32, advance, lineHeight = font.height, ...rest }: TextOptions = options ?? {}
  const order = chars === undefined ? first : Array.from(chars)
  const lines = text.split(/\r?\n/).map((line) => Array.from(line, (char) => glyphOf(font, char, order)))
  const widthOf = (frame: number): number => advance ?? (frame < 0 ? font : font.frames[frame]).width
  const [left, top] = [Math.floor(x), Math.floor(y)]

  if (
    lineHeight === font.height &&
    lines.every((line) => line.every((frame) => widthOf(frame) === font.width))
  ) {
    const columns = lines.reduce((longest, { length }) => Math.max(longest, length), 0)
    const frameAt = (column: number, row: number): number => lines[row][column] ?? -1
    return drawCells(screen, font, { columns, rows: lines.length, frameAt }, left, top, rest)
  }
  lines.forEach((line, row) => {
    let pen = left
    for (const frame of line) {
      if (frame >= 0) drawCorner(screen, font, frame, pen, top + row * lineHeight, rest)
      pen += widthOf(frame)
    }
  })
}

/** A font with one letter case serves for both, and one without a space leaves a gap for it. */
function glyphOf({ name, frames }: Sprite, char: string, order: number | string[]): number {
  const find = (wanted: string): number | undefined => {
    const frame = typeof order === 'number' ? (wanted.codePointAt(0) ?? 0) - order : order.indexOf(wanted)
    return frame >= 0 && frame < frames.length ? frame : undefined
  }
  const otherCase = (): string => (char === char.toUpperCase() ? char.toLowerCase() : char.toUpperCase())
  const frame =
    find(char) ?? (char === ' ' ? -1 : otherCase().length === char.length ? find(otherCase()) : undefined)
  if (frame !== undefined) return frame
  throw new SpriteError(`${name} has no frame for ${JSON.stringify(char)}: draw one, or give chars or first`)
}
