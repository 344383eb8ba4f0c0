/**
 * Cuts stamps along the grid, and stacks the pieces that land in each cell. Cells with the same pieces share one
 * stack, so pixels are composed once for each distinct stack, however large the level is.
 */
import type { Box, Point } from '../../runtime/sprite.ts'
import { remember } from '../cache.ts'
import type { Raster } from '../image/picture.ts'
import { alphaOf } from '../image/rgba.ts'
import type { Size } from '../sizes.ts'
import { createTally } from './limits.ts'
import type { LevelStamp, StampWalk } from './model.ts'

/** The part of a stamp in one cell. x and y are where the stamp is placed, counted from the corner of that cell. */
export interface StampPiece extends Point {
  stamp: LevelStamp
  /** The stamp is placed in this cell, and does not merely reach into it. */
  isHome: boolean
}

export interface PieceStack {
  /** Both are missing in the stack of an empty cell. */
  top?: StampPiece
  below?: PieceStack
  isTranslucent: boolean
  /** The ids of the stacks that are this one with one more piece. */
  taller?: Map<StampPiece, number>
}

/** Cells of a layer. x and y are the corner of the first, in the pixels that stamps are placed by. */
export interface LayerGrid extends Point {
  columns: number
  rows: number
}

export interface Stacker {
  /** All that have come up so far, by id. The first is that of an empty cell. */
  stacks: readonly PieceStack[]
  /** The id of each cell's stack, row by row, once `place` has put its stamps. It adds to `begun`, if given. */
  stackCells: (grid: LayerGrid, place: StampWalk, begun?: Int32Array) => Int32Array
}

/** `column` and `row` are counted from the cell where the stamp is placed. */
interface CutPiece extends StampPiece {
  column: number
  row: number
  /** The id of the stack that is this piece alone, or 0. Most cells are such, and it saves them a search. */
  alone: number
}

export function createStacker(cell: Size): Stacker {
  const { width, height } = cell
  const stacks: PieceStack[] = [{ isTranslucent: false }]
  /** By stamp, then by the pixel of a cell where it is placed. */
  const cuts = new Map<LevelStamp, CutPiece[][]>()
  const countPieces = createTally('parts of tiles to lay into cells')
  const countStacks = createTally('distinct stacks of tiles')
  const countPixels = createTally('pixels to compose')

  function cutAnew(stamp: LevelStamp, x: number, y: number): CutPiece[] {
    const reach = reachOf(stamp)
    countPixels(reach.width * reach.height * stamp.steps.length)
    const pieces = cutStamp(stamp, { x, y }, cell, countStacks)
    remember(cuts, stamp, () => [])[y * width + x] = pieces
    return pieces
  }

  function stackAnew(below: PieceStack, top: StampPiece): number {
    countStacks(1)
    const isTranslucent = below.isTranslucent || top.stamp.isTranslucent
    const id = stacks.push({ top, below, isTranslucent }) - 1
    below.taller ??= new Map()
    below.taller.set(top, id)
    return id
  }

  function stackOn(id: number, piece: CutPiece): number {
    if (id > 0) return stacks[id].taller?.get(piece) ?? stackAnew(stacks[id], piece)
    piece.alone ||= stackAnew(stacks[0], piece)
    return piece.alone
  }

  function stackCells(grid: LayerGrid, place: StampWalk, begun?: Int32Array): Int32Array {
    const { columns, rows } = grid
    const cells = begun ?? new Int32Array(columns * rows)
    place((stamp, left, top) => {
      const homeColumn = Math.floor((left - grid.x) / width)
      const homeRow = Math.floor((top - grid.y) / height)
      const x = left - grid.x - homeColumn * width
      const y = top - grid.y - homeRow * height
      const pieces = cuts.get(stamp)?.[y * width + x] ?? cutAnew(stamp, x, y)
      countPieces(pieces.length + 1)
      for (const piece of pieces) {
        const column = homeColumn + piece.column
        const row = homeRow + piece.row
        if (column < 0 || column >= columns || row < 0 || row >= rows) continue
        const at = row * columns + column
        cells[at] = stackOn(cells[at], piece)
      }
    })
    return cells
  }

  return { stacks, stackCells }
}

/** Lowest first. */
export function piecesOf(stack: PieceStack | undefined): StampPiece[] {
  const pieces: StampPiece[] = []
  for (let rest = stack; rest?.top; rest = rest.below) pieces.push(rest.top)
  return pieces.reverse()
}

/** The box around all that a stamp may show, and the point where it is placed. */
export function reachOf({ steps }: LevelStamp): Box {
  const x = Math.min(0, ...steps.map((step) => step.x))
  const y = Math.min(0, ...steps.map((step) => step.y))
  const right = Math.max(1, ...steps.map((step) => step.x + step.image.width))
  const bottom = Math.max(1, ...steps.map((step) => step.y + step.image.height))
  return { x, y, width: right - x, height: bottom - y }
}

/** `at` is where in its cell the stamp is placed. Pieces that show nothing are left out. */
function cutStamp(stamp: LevelStamp, at: Point, cell: Size, count: (pieces: number) => void): CutPiece[] {
  const reach = reachOf(stamp)
  const left = at.x + reach.x
  const top = at.y + reach.y
  const pieces: CutPiece[] = []
  for (let row = Math.floor(top / cell.height); row * cell.height < top + reach.height; row++) {
    for (let column = Math.floor(left / cell.width); column * cell.width < left + reach.width; column++) {
      const x = at.x - column * cell.width
      const y = at.y - row * cell.height
      const isHome = column === 0 && row === 0
      const isKept =
        (isHome && stamp.facts !== undefined) ||
        stamp.steps.some((step) => showsIn(step.image, { ...cell, x: -x - step.x, y: -y - step.y }))
      if (!isKept) continue
      count(1)
      pieces.push({ stamp, x, y, isHome, column, row, alone: 0 })
    }
  }
  return pieces
}

function showsIn({ width, height, pixels }: Raster, area: Box): boolean {
  const right = Math.min(area.x + area.width, width)
  const bottom = Math.min(area.y + area.height, height)
  for (let y = Math.max(area.y, 0); y < bottom; y++) {
    for (let x = Math.max(area.x, 0); x < right; x++) if (alphaOf(pixels[y * width + x]) > 0) return true
  }
  return false
}
