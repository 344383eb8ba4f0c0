/** `drawMap` for a level: its layers, their parallax, and animated tiles. */
import { placeInLoop } from './animate.ts'
import { contains, type Bounds } from './bounds.ts'
import { forEachCell, layoutOf, namedLayer, type LayerName } from './cells.ts'
import { SpriteError } from './error.ts'
import { hidesView } from './hides.ts'
import type { DrawOptions } from './options.ts'
import { drawTiles, visibleBounds, type Canvas, type Op, type PlacedTile } from './screen.ts'
import type { Point, Sprite } from './sprite.ts'
import type { MapLayer, TileInfo, TileLook, TileMap } from './tile-map.ts'

export interface LevelDrawOptions<L extends TileMap = TileMap> {
  /** Milliseconds, for animated tiles. 0 unless given. */
  time?: number
  /** Only these, hidden or not, in the level's own order. Unless given, all that are visible. */
  layers?: readonly LayerName<L>[]
}

export function drawLevel(
  screen: Canvas<Sprite>,
  level: TileMap,
  x = 0,
  y = 0,
  { time = 0, layers, ...drawOptions }: LevelDrawOptions & DrawOptions & { op?: Op } = {},
): void {
  if (drawOptions.flip)
    throw new SpriteError(
      `${level.name} is a level, so it cannot be drawn with flip: mirror it in its editor`,
    )
  const view = visibleBounds(screen)
  const corner = { x: Math.floor(x), y: Math.floor(y) }
  const tilesByLayer = chosenLayers(level, layers).map((layer) => {
    const start = withParallax(corner, layer.parallax, level.parallaxOrigin, view)
    return placeTiles(level, layer, start, view, time)
  })

  const { controls } = screen
  const mayHide =
    drawOptions.op !== 'xor' && controls?.freePens && contains(controls.clip, 0, 0, view.right, view.bottom)
  // A background that the level hides would otherwise keep one of as few as four pens.
  if (mayHide && hidesView(level.tiles, tilesByLayer.flat(), view)) controls.freePens?.()
  for (const tiles of tilesByLayer) drawTiles(screen, level.tiles, tiles, { shift: true, ...drawOptions })
}

/** The tiles of a layer that are in view, when the level's corner is at `start` for it. */
function placeTiles(level: TileMap, layer: MapLayer, start: Point, view: Bounds, time: number): PlacedTile[] {
  const offset = { x: start.x + layer.offset.x, y: start.y + layer.offset.y }
  const looks: TileLook[] = []
  const tiles: PlacedTile[] = []
  forEachCell({ ...layoutOf(level, layer), offset }, view, (index, x, y) => {
    const tile = layer.cells[index]
    if (tile < 0) return
    looks[tile] ??= lookAt(level, tile, time)
    tiles.push({ frame: looks[tile].frame, flip: looks[tile].flip, x, y })
  })
  return tiles
}

function chosenLayers(level: TileMap, names?: readonly string[]): MapLayer[] {
  const all = level.layerOrder.map((name) => level.layers[name])
  if (names === undefined) return all.filter(({ visible }) => visible)
  if (!Array.isArray(names))
    throw new SpriteError(`${level.name} cannot be drawn with layers ${String(names)}: give a list of names`)
  const chosen = names.map((name: string) => namedLayer(level, name))
  return all.filter((layer) => chosen.includes(layer))
}

/** As in the editors, a layer lags behind by a share of the way from the parallax origin to the middle of the view. */
function withParallax(corner: Point, parallax: Point, origin: Point, view: Bounds): Point {
  const fromOriginX = (view.left + view.right) / 2 - corner.x - origin.x
  const fromOriginY = (view.top + view.bottom) / 2 - corner.y - origin.y
  return {
    x: corner.x + Math.round((1 - parallax.x) * fromOriginX),
    y: corner.y + Math.round((1 - parallax.y) * fromOriginY),
  }
}

function lookAt({ name, tileInfo }: TileMap, tile: number, time: number): TileLook {
  const info: TileInfo | undefined = tileInfo[tile]
  if (!info) throw new SpriteError(`${name} has no tile ${tile}: use 0 to ${tileInfo.length - 1}`)
  const { animation } = info
  return animation ? animation[placeInLoop(animation, time)] : info
}
