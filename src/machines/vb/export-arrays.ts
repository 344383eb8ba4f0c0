/** A sprite's arrays, under the names that VUEngine Studio gives them. */
import type { ExportJob, Subject } from '../../export/format.ts'
import { constantsOf, originOf, type Block, type Source } from '../../export/source.ts'
import type { Symbols } from '../../export/symbols.ts'
import { largestPart, type Layer, type VbSprite } from '../../runtime/vb/sprite.ts'
import { viewOffset } from './layer.ts'

/** The symbols of one layer's arrays. */
export interface LayerNames {
  layer: Layer
  /** What its other symbols start with. */
  stem: string
  tiles: string
  /** The left eye's, or both eyes', comes first. */
  maps: string[]
  offsets?: string
}

export interface Arrays extends Source {
  subject: Subject<VbSprite>
  /** The black layer comes second. */
  layers: LayerNames[]
}

export function describeAll({
  subjects,
  claim,
}: Pick<ExportJob<never, VbSprite>, 'subjects' | 'claim'>): Arrays[] {
  const sharedTiles = new Map<string, string>()
  return subjects.map((subject) => {
    const { sprite, symbol, options } = subject
    const { width, height, cols, rows, frames, black } = sprite
    const sizes = { WIDTH: width, HEIGHT: height, COLS: cols, ROWS: rows, FRAMES: frames.length }
    const constants = constantsOf(symbol, sizes, claim)
    const arrays: Arrays = {
      subject,
      comment: originOf(subject),
      constants,
      data: [],
      tables: [],
      layers: [],
    }

    // Members of a tileset that go into one file have one Tiles array, named after the set.
    const key = `${sprite.tileset} ${sprite.encoding}`
    const hasCompany =
      sprite.tileset && subjects.some((other) => other !== subject && other.sprite.tileset === sprite.tileset)
    const owner = hasCompany && 'tileset' in options ? String(options.tileset) : symbol
    const tiles = sharedTiles.get(key) ?? addBlock(arrays.data, claim(`${owner}Tiles`), sprite.data, 4)
    if (sprite.tileset) sharedTiles.set(key, tiles)
    addLayer(arrays, sprite, symbol, tiles, claim)
    if (black)
      addLayer(
        arrays,
        black,
        `${symbol}Black`,
        addBlock(arrays.data, claim(`${symbol}BlackTiles`), black.data, 4),
        claim,
      )
    return arrays
  })
}

function addBlock(blocks: Block[], name: string, bytes: Uint8Array, size: 2 | 4): string {
  const { buffer } = bytes.slice()
  blocks.push({ name, size, values: size === 4 ? new Uint32Array(buffer) : new Uint16Array(buffer) })
  return name
}

function addLayer(arrays: Arrays, layer: Layer, stem: string, tiles: string, claim: Symbols): void {
  const { sprite } = arrays.subject
  const maps = [addBlock(arrays.data, claim(`${stem}Map`), layer.map, 2)]
  if (layer.rightMap) maps.push(addBlock(arrays.data, claim(`${stem}RightMap`), layer.rightMap, 2))
  const offsets = sprite.frames.length > 1 ? claim(`${stem}TilesFrameOffsets`) : undefined
  if (offsets) {
    const length = sprite.frames.length * (sprite.blend ? 2 : 1)
    arrays.data.push({
      name: offsets,
      size: 4,
      values: Array.from({ length }, (_, view) => viewOffset(sprite, layer, view) / 4),
    })
  }
  arrays.constants.push(...constantsOf(stem, { CHARS: largestPart(layer) }, claim))
  arrays.layers.push({ layer, stem, tiles, maps, offsets })
}
