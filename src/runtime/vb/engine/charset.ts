import { charsOf, largestPart, partOf, type Layer } from '../sprite.ts'
import { writeChars } from '../vip.ts'
import { free, takeChars, type Memory, type Run } from './memory.ts'
import { createPool, type Lease } from './pool.ts'

/** Room for a layer's largest part. */
export interface CharSet {
  readonly run: Run
  /** What was last copied, and to where. */
  loaded?: { rows: Uint16Array; start: number }
}

const charSets = /* @__PURE__ */ createPool<CharSet>()

/** Users that give the same `key` share the set. */
export function takeCharSet(memory: Memory, name: string, layer: Layer, key: unknown): Lease<CharSet> {
  const make = (): CharSet => ({ run: takeChars(memory, name, largestPart(layer)) })
  return charSets(memory, key, make, ({ run }) => free(memory, run))
}

/** Copies in the CHARs that a view needs, unless they are there, and gives the number of the first. */
export function loadView({ words }: Memory, charSet: CharSet, layer: Layer, view: number): number {
  const { start } = charSet.run
  const rows = charsOf(layer, partOf(layer, view))
  if (charSet.loaded?.rows !== rows || charSet.loaded.start !== start) writeChars(words, start, rows)
  charSet.loaded = { rows, start }
  return start
}
