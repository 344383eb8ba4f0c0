/** From a level's stamps to tiles of one size, and the cells of each layer. */
import { colorOf } from '../../runtime/pixel.ts'
import type { Box, Point } from '../../runtime/sprite.ts'
import { repeatsOver } from '../../runtime/tile-map.ts'
import { remember } from '../cache.ts'
import { checkSize } from '../limits.ts'
import { contains } from '../sheet/bitmap.ts'
import type { Size } from '../sizes.ts'
import { createTally } from './limits.ts'
import { plainLayer, type LevelStamp, type SourceLayer, type SourceLevel, type StampWalk } from './model.ts'
import type { CellCanvas } from './paint-stack.ts'
import { createStacker, piecesOf, reachOf, type LayerGrid, type PieceStack } from './stacks.ts'
import { createTileTable, type ComposedTiles } from './tile-table.ts'

export interface ComposeOptions {
  flatten?: boolean
  /** The machine flips tiles, so a mirrored one needs no frame. */
  hardwareFlips?: boolean
}

export interface ComposedLayer {
  source: SourceLayer
  /** Counted from the layer's offset. */
  grid: LayerGrid
  cells: Int16Array
}

export interface ComposedLevel extends Omit<ComposedTiles, 'numbers'> {
  layers: ComposedLayer[]
  /** A flattened level ends with its cells. */
  bounds: Box
  /** The tile of each stamp that an object shows. */
  objectTiles: Map<LevelStamp, number>
}

/** The stacks that `depth` layers make under a translucent one. */
interface Underlay {
  key: string
  depth: number
  cells: Int32Array
}

const EMPTY = -1
const ORIGIN: Point = { x: 0, y: 0 }
const ONE_CELL: LayerGrid = { ...ORIGIN, columns: 1, rows: 1 }

export function composeLevel(
  level: SourceLevel,
  { flatten, hardwareFlips = false }: ComposeOptions,
): ComposedLevel {
  checkSize(level.cell.width, level.cell.height)
  const { stacks, stackCells } = createStacker(level.cell)
  const table = createTileTable(canvasFor(level, flatten), hardwareFlips)
  const bounds = flatten ? { ...ORIGIN, width: level.width, height: level.height } : level.bounds
  const countCells = createTally('cells')
  /** By the id of a stack. */
  const plainTiles: number[] = flatten ? [] : [EMPTY]
  /** By the id of a translucent stack, then by that of the stack beneath it. */
  const mixedTiles = new Map<number, Map<number, number>>()
  let underlay: Underlay | undefined

  function stackOf(stamp: LevelStamp | undefined): number {
    return stackCells(ONE_CELL, (put) => stamp && put(stamp, 0, 0))[0]
  }

  function plainTile(id: number): number {
    plainTiles[id] ??= table.add(piecesOf(stacks[id]), [])
    return plainTiles[id]
  }

  function mixedTile(id: number, beneath: number): number {
    if (!stacks[id].isTranslucent || beneath === 0) return plainTile(id)
    const byBeneath = remember(mixedTiles, id, () => new Map())
    return remember(byBeneath, beneath, () => table.add(piecesOf(stacks[id]), piecesOf(stacks[beneath])))
  }

  /** It goes on from the last translucent layer, if that lay on the same grid and the same lowest layer. */
  function stackBeneath(lower: SourceLayer[], grid: LayerGrid, origin: Point): Int32Array {
    const key = JSON.stringify([lower[0].name, grid, origin])
    const earlier = underlay?.key === key ? underlay : undefined
    const cells = stackCells(grid, placeTogether(lower.slice(earlier?.depth), origin, bounds), earlier?.cells)
    underlay = { key, depth: lower.length, cells }
    return cells
  }

  function composeLayer(source: SourceLayer, at: number, all: SourceLayer[]): ComposedLayer {
    const grid = gridOf(source, level, bounds)
    countCells(grid.columns * grid.rows)
    const own = stackCells(grid, (put) => source.place?.(put))
    const lower = hasTranslucent(own, stacks) ? layersBeneath(source, all.slice(0, at)) : []
    const beneath = lower.length > 0 && stackBeneath(lower, grid, source.offset)
    const cells = new Int16Array(own.length)
    for (let cell = 0; cell < cells.length; cell++)
      cells[cell] = beneath ? mixedTile(own[cell], beneath[cell]) : plainTile(own[cell])
    return { source, grid, cells }
  }

  for (const id of (level.tileset ?? []).map(stackOf)) {
    const number = table.addUnreduced(piecesOf(stacks[id]))
    plainTiles[id] ??= number
  }
  const layers = (flatten ? [flattened(level)] : level.layers).map(composeLayer)
  const objectStamps = new Set(level.objects.flatMap(({ stamp }) => stamp ?? []))
  const objectTiles = Array.from(objectStamps, (stamp) => [stamp, plainTile(stackOf(stamp))] as const)

  const { numbers, ...tiles } = table.finish()
  for (const { cells } of layers) renumber(cells, numbers)
  return {
    ...tiles,
    bounds,
    layers,
    objectTiles: new Map(objectTiles.map(([stamp, tile]) => [stamp, numbers[tile]])),
  }
}

function hasTranslucent(ids: Int32Array, stacks: readonly PieceStack[]): boolean {
  for (let at = 0; at < ids.length; at++) if (stacks[ids[at]].isTranslucent) return true
  return false
}

function renumber(cells: Int16Array, numbers: number[]): void {
  for (let at = 0; at < cells.length; at++) if (cells[at] !== EMPTY) cells[at] = numbers[cells[at]]
}

function canvasFor({ cell, palette, background = 0 }: SourceLevel, flatten = false): CellCanvas {
  const canvas = { ...cell, isIndexed: palette !== undefined, countPixels: createTally('pixels to compose') }
  if (!flatten) return canvas
  const backdropIndex = Math.max(0, (palette ?? []).map(colorOf).indexOf(background))
  return { ...canvas, backdrop: background, backdropIndex }
}

function flattened({ layers, bounds }: SourceLevel): SourceLayer {
  const shown = layers.filter(({ visible }) => visible)
  return plainLayer('flat', placeTogether(shown, ORIGIN, bounds))
}

/** The visible layers right under this one that scroll with it. Others slide past, so they cannot be mixed in. */
function layersBeneath({ parallax }: SourceLayer, lower: SourceLayer[]): SourceLayer[] {
  const shown = lower.filter(({ visible, place }) => visible && place)
  const sliding = shown.findLastIndex(
    (layer) => layer.parallax.x !== parallax.x || layer.parallax.y !== parallax.y,
  )
  return shown.slice(sliding + 1)
}

/** Places the stamps of several layers, counting from `origin`. A repeated picture covers the bounds. */
function placeTogether(layers: SourceLayer[], origin: Point, bounds: Box): StampWalk {
  return (put) => {
    for (const { offset, image, place } of layers) {
      const lefts = repeatsOver(bounds.x, bounds.width, offset.x, image?.repeat.x ?? 0)
      const tops = repeatsOver(bounds.y, bounds.height, offset.y, image?.repeat.y ?? 0)
      for (const top of tops) {
        for (const left of lefts)
          place?.((stamp, x, y) => put(stamp, x + left - origin.x, y + top - origin.y))
      }
    }
  }
}

/** A tile layer has the level's cells, and more where its tiles reach further and are still within the bounds. */
function gridOf({ place, image, offset }: SourceLayer, level: SourceLevel, bounds: Box): LayerGrid {
  const { cell, width, height } = level
  if (!place) return { ...ORIGIN, columns: 0, rows: 0 }
  if (image) return gridOver({ ...ORIGIN, width: image.width, height: image.height }, cell)
  const own = { ...ORIGIN, width, height }
  const shown = { ...bounds, x: bounds.x - offset.x, y: bounds.y - offset.y }
  if (contains(own, shown)) return gridOver(own, cell)

  const reaches = new Map<LevelStamp, Box>()
  let [left, top, right, bottom] = [0, 0, width, height]
  place((stamp, x, y) => {
    const reach = remember(reaches, stamp, () => reachOf(stamp))
    left = Math.min(left, Math.max(shown.x, x + reach.x))
    top = Math.min(top, Math.max(shown.y, y + reach.y))
    right = Math.max(right, Math.min(shown.x + shown.width, x + reach.x + reach.width))
    bottom = Math.max(bottom, Math.min(shown.y + shown.height, y + reach.y + reach.height))
  })
  return gridOver({ x: left, y: top, width: right - left, height: bottom - top }, cell)
}

function gridOver({ x, y, width, height }: Box, cell: Size): LayerGrid {
  const firstColumn = Math.floor(x / cell.width)
  const firstRow = Math.floor(y / cell.height)
  return {
    x: firstColumn * cell.width,
    y: firstRow * cell.height,
    columns: Math.ceil((x + width) / cell.width) - firstColumn,
    rows: Math.ceil((y + height) / cell.height) - firstRow,
  }
}
