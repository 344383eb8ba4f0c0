import { drawTiles, type Canvas, type ExtraOptions, type PlacedTile } from './screen.ts'
import { frameIndex, type FrameRef, type Sprite } from './sprite.ts'

/** A frame's number or name. A negative number, null or a gap leaves the cell empty. */
export type Tile<T> = FrameRef<T> | null | undefined

/** Rows of tiles, or all of them in one list, row after row. */
export type TileMap<T = Sprite> =
  | readonly ArrayLike<Tile<T>>[]
  | { columns: number; tiles: ArrayLike<Tile<T>> }

/** Draws a map whose top left corner is at x, y. To scroll it, make those negative. */
export function drawMap<T extends Sprite, S>(
  screen: S & Canvas<NoInfer<T>>,
  sheet: T,
  map: TileMap<NoInfer<T>>,
  x = 0,
  y = 0,
  options?: ExtraOptions<S>,
): void {
  const { width, height } = sheet
  const { overscan = 0 } = screen
  const isFlat = 'tiles' in map
  const rows = isFlat ? map.tiles.length / map.columns : map.length
  const left = Math.floor(x)
  const top = Math.floor(y)
  const firstColumn = Math.max(0, Math.floor((-overscan - left) / width))
  const endColumn = Math.ceil((screen.width + overscan - left) / width)

  const tiles: PlacedTile[] = []
  for (
    let row = Math.max(0, Math.floor(-top / height));
    row < rows && top + row * height < screen.height;
    row++
  ) {
    const [cells, start, columns] = isFlat
      ? [map.tiles, row * map.columns, map.columns]
      : [map[row], 0, map[row].length]
    for (let column = firstColumn; column < endColumn && column < columns; column++) {
      const tile = cells[start + column] ?? -1
      if (typeof tile === 'number' && tile < 0) continue
      tiles.push({ frame: frameIndex(sheet, tile), x: left + column * width, y: top + row * height })
    }
  }
  drawTiles(screen, sheet, tiles, options)
}
