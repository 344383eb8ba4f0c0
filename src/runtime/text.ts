import { SpriteError } from './error.ts'
import { drawTiles, type Canvas, type ExtraOptions, type PlacedTile } from './screen.ts'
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
export function drawText<T extends Sprite, S>(
  screen: S & Canvas<NoInfer<T>>,
  font: T,
  text: string,
  x: number,
  y: number,
  options?: TextOptions & ExtraOptions<S>,
): void {
  const { chars, first = 32, advance, lineHeight = font.height, ...rest }: TextOptions = options ?? {}
  const order = chars === undefined ? first : Array.from(chars)
  const tiles: PlacedTile[] = []
  text.split(/\r?\n/).forEach((line, row) => {
    let left = Math.floor(x)
    for (const char of line) {
      const frame = glyphOf(font, char, order)
      if (frame >= 0) tiles.push({ frame, x: Math.floor(left), y: Math.floor(y + row * lineHeight) })
      left += advance ?? (frame < 0 ? font : font.frames[frame]).width
    }
  })
  drawTiles(screen, font, tiles, rest)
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
