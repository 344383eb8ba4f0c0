/** A font in CHAR memory. All of its glyphs are there at once, whatever `resident` it was imported with. */
import { SpriteError } from '../../error.ts'
import { cellOf, charsOf, partOf, type Cells, type Layer } from '../sprite.ts'
import { writeChars } from '../vip.ts'
import { free, takeChars, type Memory } from './memory.ts'
import { takeAll, type Lease } from './pool.ts'

/** An import that is cut into glyphs will do. */
export type Glyphs = Layer & Cells & { name: string; black?: Layer; frames: { length: number } }

/** Cell number `at` of a glyph, with its CHAR loaded. */
export type GlyphCells = (glyph: number, at: number) => number

/** One for the font, and a second for its black layer. */
export function takeGlyphs(memory: Memory, glyphs: Glyphs): Lease<GlyphCells[]> {
  if (glyphs.frames.length === 1)
    throw new SpriteError(`${glyphs.name} is one picture: cut it into glyphs with frame=`)
  const layers = glyphs.black ? [glyphs, glyphs.black] : [glyphs]
  return takeAll((keep) => layers.map((layer) => keep(takeLayer(memory, glyphs, layer))))
}

function takeLayer(memory: Memory, glyphs: Glyphs, layer: Layer): Lease<GlyphCells> {
  const firsts: number[] = []
  let size = 0
  for (const { offset, count } of layer.parts) firsts[offset] ??= (size += count) - count
  const run = takeChars(memory, glyphs.name, size)
  let writtenAt = 0
  const value: GlyphCells = (glyph, at) => {
    if (writtenAt !== run.start)
      for (const part of layer.parts)
        writeChars(memory.words, run.start + firsts[part.offset], charsOf(layer, part))
    writtenAt = run.start
    return cellOf(
      glyphs,
      { layer, map: layer.map },
      glyph,
      at,
      run.start + firsts[partOf(layer, glyph).offset],
    )
  }
  return { value, release: () => free(memory, run) }
}
