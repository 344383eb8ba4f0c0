/** What a layer holds at a point, or under a box. Places are the level's own, so parallax plays no part. */
import { boundsAt, isEmpty, type Bounds } from './bounds.ts'
import { remember } from './remember.ts'
import { forEachCell, layoutOf, namedLayer, type LayerName } from './cells.ts'
import { SpriteError } from './error.ts'
import { outlineOf, overlapsOutline, type FigureOutline } from './figures.ts'
import type { Box } from './sprite.ts'
import type { MapLayer, TileMap } from './tile-map.ts'

/** Which cells count: by what `tileAt` gives for them, by a tile's class, or by an IntGrid value's name. */
export type TileFilter = readonly (number | string)[] | ((tile: number) => boolean)

interface TileOutlines {
  /** By tile number. A tile without collision shapes has none. */
  byTile: (FigureOutline[] | undefined)[]
  /** The furthest that any of them reaches out of its cell. */
  overhang: number
}

/** By a level's `tileInfo`, which a hot update replaces. */
const outlinesByInfo = /* @__PURE__ */ new WeakMap<TileMap['tileInfo'], TileOutlines>()

/** The number of the tile at a pixel of the level, or undefined where there is none. An IntGrid layer gives its value. */
export function tileAt<L extends TileMap>(
  level: L,
  layer: LayerName<L>,
  x: number,
  y: number,
): number | undefined {
  let found: number | undefined
  forEachTile(level, namedLayer(level, layer), boundsAt(Math.floor(x), Math.floor(y), 1, 1), (tile) => {
    found = tile
  })
  return found
}

/** Whether a box overlaps any tile of a layer: its collision shapes if it has any, or else all of its cell. */
export function touchesLayer<L extends TileMap>(
  level: L,
  layerName: LayerName<L>,
  { x, y, width, height }: Box,
  filter?: TileFilter,
): boolean {
  if (![x, y, width, height].every(Number.isFinite)) {
    throw new SpriteError(
      `touchesLayer cannot take the box ${x}, ${y}, ${width}, ${height}: give numbers for x, y, width and height`,
    )
  }
  const layer = namedLayer(level, layerName)
  const counts = testOf(level, layer, filter)
  const box = boundsAt(x, y, width, height)
  if (isEmpty(box)) return false

  const { byTile, overhang } = layer.intGrid
    ? { byTile: [], overhang: 0 }
    : remember(outlinesByInfo, level.tileInfo, () => tileOutlines(level))
  let touches = false
  forEachTile(level, layer, box, (tile) => {
    touches ||= !byTile[tile] && counts(tile)
  })
  if (byTile.length === 0) return touches

  const around = boundsAt(x - overhang, y - overhang, width + 2 * overhang, height + 2 * overhang)
  forEachTile(level, layer, around, (tile, left, top) => {
    const boxInCell = boundsAt(x - left, y - top, width, height)
    const overlaps = byTile[tile]?.some((outline) => overlapsOutline(boxInCell, outline)) ?? false
    touches ||= overlaps && counts(tile)
  })
  return touches
}

/** Leaves out empty cells. What was painted in an IntGrid layer is its values: its tiles only dress those. */
function forEachTile(
  level: TileMap,
  layer: MapLayer,
  bounds: Bounds,
  visit: (tile: number, x: number, y: number) => void,
): void {
  const { cells, intGrid } = layer
  const [values, empty] = intGrid ? [intGrid.values, 0] : [cells, -1]
  forEachCell(intGrid ?? layoutOf(level, layer), bounds, (index, x, y) => {
    if (values[index] !== empty) visit(values[index], x, y)
  })
}

function testOf(level: TileMap, { intGrid }: MapLayer, filter?: TileFilter): (tile: number) => boolean {
  if (!filter) return () => true
  if (typeof filter === 'function') return filter
  // A level may well have no tile of some class, but an IntGrid's names are those of the whole project.
  if (!intGrid) return (tile) => filter.some((one) => one === tile || one === level.tileInfo[tile].class)

  const values = filter.map((one) => {
    if (typeof one === 'number') return one
    if (Object.hasOwn(intGrid.names, one)) return intGrid.names[one]
    const known = [...Object.keys(intGrid.names), 'a number'].join(', ')
    throw new SpriteError(`${level.name} has no IntGrid value ${one} in that layer: use ${known}`)
  })
  return (value) => values.includes(value)
}

function tileOutlines({ tileInfo, tileWidth, tileHeight }: TileMap): TileOutlines {
  const outlines: TileOutlines = { byTile: [], overhang: 0 }
  for (const [tile, { shapes }] of tileInfo.entries()) {
    if (!shapes) continue
    const own = shapes.map(outlineOf)
    outlines.byTile[tile] = own
    for (const { x, y } of own.flatMap(({ points }) => points))
      outlines.overhang = Math.max(outlines.overhang, -x, -y, x - tileWidth, y - tileHeight)
  }
  return outlines
}
