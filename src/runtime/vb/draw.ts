/** Shows a grid of cells through a world, or as OBJs. Only the cells that are on the screen take memory. */
import type { Point } from '../sprite.ts'
import { loadChars, takeCells, type Scene } from './scene.ts'
import { cellOf, charsOf, partOf, planesOf, viewOf, WORLD_MODES } from './sprite.ts'
import type { Cells, Plane, VbSprite } from './sprite.ts'
import { addObject, addWorld, BLACK_PALETTE, wholeParallax } from './stage.ts'
import { AFFINE, BGMAPS, HEIGHT, MAP_SIDE, OBJECT, sourceAt, WIDTH } from './vip.ts'

export interface Look {
  /** Pixels that each eye's picture moves outward. Positive is farther away. */
  parallax?: number
  /** The palette register, 0 unless given. */
  palette?: 0 | 1 | 2 | 3
}

export interface Grid extends Point, Cells {
  /** The cell at a column and row, with its CHAR loaded. */
  cell: (plane: Plane, phase: number, col: number, row: number) => number
}

/** Cell number `at` of a frame, with its CHAR loaded. */
export function loadCell(scene: Scene, sprite: VbSprite, plane: Plane, view: number, at: number): number {
  const { layer } = plane
  const first = loadChars(scene, sprite.name, charsOf(layer, partOf(layer, view)), layer.tileset)
  return cellOf(sprite, plane, view, at, first)
}

export function drawSprite(
  scene: Scene,
  sprite: VbSprite,
  frame: number,
  x: number,
  y: number,
  look: Look,
): void {
  const { cols, rows } = sprite
  const cell: Grid['cell'] = (plane, phase, col, row) =>
    loadCell(scene, sprite, plane, viewOf(sprite, frame, phase), row * cols + col)
  showGrid(scene, sprite, { x, y, cols, rows, cell }, WORLD_MODES[sprite.display], look)
}

export function showGrid(scene: Scene, sprite: VbSprite, grid: Grid, mode: number, look: Look): void {
  const { name } = sprite
  const parallax = wholeParallax(look.parallax ?? 0)
  const reach = Math.abs(parallax)
  const firstCol = Math.max(0, Math.floor((-grid.x - reach) / 8))
  const firstRow = Math.max(0, Math.floor(-grid.y / 8))
  const cols = Math.min(grid.cols, Math.ceil((WIDTH + reach - grid.x) / 8), firstCol + MAP_SIDE) - firstCol
  const rows = Math.min(grid.rows, Math.ceil((HEIGHT - grid.y) / 8)) - firstRow
  if (!(cols > 0 && rows > 0)) return
  const [x, y] = [grid.x + firstCol * 8, grid.y + firstRow * 8]

  for (const plane of planesOf(sprite)) {
    const palette = (plane.isBlack ? BLACK_PALETTE : (look.palette ?? 0)) << 14
    const area = { x, y, cols, rows }
    const corner = mode === OBJECT ? 0 : openWorld(scene, name, area, plane.eyes | mode, parallax)
    const places: (number | undefined)[] = []
    for (let row = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++) {
        places.push(
          corner
            ? corner + row * MAP_SIDE + col
            : addObject(scene, name, x + col * 8, y + row * 8, parallax, plane.eyes),
        )
      }
    }
    const write = (phase: number): void =>
      places.forEach((place, at) => {
        if (place)
          scene.words[place] =
            palette | grid.cell(plane, phase, firstCol + (at % cols), firstRow + Math.floor(at / cols))
      })
    if (sprite.blend) {
      // So that CHARs run out here, and not when the screen is rendered.
      write(1)
      scene.blends.push(write)
    }
    write(0)
  }
}

/** Gives the place of the world's first cell. Affine and h-bias worlds get a table that changes nothing. */
function openWorld(
  scene: Scene,
  name: string,
  area: Point & Cells,
  header: number,
  parallax: number,
): number {
  const { x, y, cols, rows } = area
  const table = header & OBJECT ? rows * (header & AFFINE ? 64 : 16) : 0
  const corner = takeCells(scene, name, cols, rows, table)
  const { bgmap, mx, my } = sourceAt(corner)
  const { words, params } = scene
  addWorld(scene, name, [header | bgmap, x, parallax, y, mx, 0, my, cols * 8 - 1, rows * 8 - 1, params])
  words.fill(0, BGMAPS + params, BGMAPS + params + table)
  for (let row = 0; header & AFFINE && row < rows * 8; row++)
    words.set([mx * 8, 0, (my + row) * 8, 512], BGMAPS + params + row * 8)
  return BGMAPS + corner
}
