/** A tile map or a text as one grid of cells. */
import type { PlacedTile } from '../screen.ts'
import { loadCell, showGrid, type Grid, type Look } from './draw.ts'
import { loadChars, type Scene } from './scene.ts'
import { planesOf, rowReader, viewOf, type VbSprite } from './sprite.ts'

const BLANK = /* @__PURE__ */ new Uint16Array(8)

export function drawAll(scene: Scene, sprite: VbSprite, tiles: readonly PlacedTile[], look: Look): void {
  const left = tiles.reduce((least, { x }) => Math.min(least, x), Infinity)
  const top = tiles.reduce((least, { y }) => Math.min(least, y), Infinity)
  /** By row and column, the tiles that reach into each cell. */
  const covers: PlacedTile[][][] = []
  let cols = 0
  for (const tile of tiles) {
    const { width, height } = sprite.frames[tile.frame]
    for (let row = (tile.y - top) >> 3; row * 8 < tile.y - top + height; row++) {
      for (let col = (tile.x - left) >> 3; col * 8 < tile.x - left + width; cols = Math.max(cols, ++col))
        ((covers[row] ??= [])[col] ??= []).push(tile)
    }
  }

  const planes = planesOf(sprite)
  const cell: Grid['cell'] = (plane, phase, col, row) => {
    const here = covers[row]?.[col] ?? []
    // Where tiles are off the grid or overlap, the cell gets a CHAR that is put together from theirs.
    let rows: Uint16Array | undefined
    for (const tile of here) {
      const [x, y] = [left + col * 8 - tile.x, top + row * 8 - tile.y]
      const view = viewOf(sprite, tile.frame, phase)
      if (here.length === 1 && !((x | y) & 7))
        return loadCell(scene, sprite, plane, view, (y * sprite.cols + x) / 8)
      for (const other of planes) {
        const isOwn = other.map === plane.map
        // A tile's black hides the colors of those beneath it.
        if (!isOwn && !(other.isBlack && other.eyes === plane.eyes)) continue
        const read = rowReader(sprite, other, view)
        rows = (rows ?? BLANK).map((beneath, line) => {
          const pixels = read(x, y + line)
          return (beneath & ~(((pixels | (pixels >> 1)) & 0x5555) * 3)) | (isOwn ? pixels : 0)
        })
      }
    }
    return loadChars(scene, sprite.name, rows ?? BLANK, rows?.join())
  }
  showGrid(scene, sprite, { x: left, y: top, cols, rows: covers.length, cell }, 0, look)
}
