import type { Canvas, Grid } from './screen.ts'
import { frameIndex, type FrameRef, type Sprite } from './sprite.ts'

/** A frame's number or name. A negative number, null or a gap leaves the cell empty. */
export type Tile<T> = FrameRef<T> | null | undefined

/** Rows of tiles, or all of them in one list, row after row. */
export type TileMap<T = Sprite> =
  | readonly ArrayLike<Tile<T>>[]
  | { columns: number; tiles: ArrayLike<Tile<T>> }

/** Draws a map whose top left corner is at x, y. To scroll it, make those negative. */
export function drawMap<T extends Sprite, Options>(
  screen: Canvas<NoInfer<T>, Options>,
  sheet: T,
  map: TileMap<NoInfer<T>>,
  x = 0,
  y = 0,
  options?: Omit<Options, 'frame'>,
): void {
  const isFlat = 'tiles' in map
  const columns = isFlat ? map.columns : map.reduce((widest, { length }) => Math.max(widest, length), 0)
  const grid: Grid = {
    columns,
    rows: isFlat ? Math.ceil(map.tiles.length / columns) : map.length,
    frameAt(column, row) {
      const tile = (isFlat ? map.tiles[row * columns + column] : map[row][column]) ?? -1
      return typeof tile === 'number' && tile < 0 ? -1 : frameIndex(sheet, tile)
    },
  }
  drawCells(screen, sheet, grid, Math.floor(x), Math.floor(y), options)
}

/** Through the screen's `drawGrid` if it has one, and else with a `draw` for each cell that shows. */
export function drawCells<T extends Sprite>(
  screen: Canvas<T, never>,
  sheet: T,
  grid: Grid,
  x: number,
  y: number,
  options?: object,
): void {
  if (screen.drawGrid) return screen.drawGrid(sheet, grid, x, y, options)
  const { width, height } = sheet
  const [left, right] = visibleCells(grid.columns, width, x, screen.width)
  const [top, bottom] = visibleCells(grid.rows, height, y, screen.height)
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const frame = grid.frameAt(column, row)
      if (frame >= 0) drawCorner(screen, sheet, frame, x + column * width, y + row * height, options)
    }
  }
}

/** Of `count` cells that start at `offset`, the first within 0 to `extent`, and the one after the last. */
export function visibleCells(count: number, size: number, offset: number, extent: number): [number, number] {
  return [Math.max(0, Math.floor(-offset / size)), Math.min(count, Math.ceil((extent - offset) / size))]
}

/** Tiles and letters are placed by their top left corner, whatever their anchor. */
export function drawCorner<T extends Sprite>(
  screen: Canvas<T, never>,
  sheet: T,
  frame: number,
  x: number,
  y: number,
  options?: object,
): void {
  const { anchor } = sheet.frames[frame]
  screen.draw(sheet, x + anchor.x, y + anchor.y, options ? { ...options, frame } : { frame })
}
