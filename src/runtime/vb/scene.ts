/** The memory that `draw` hands out, in order of asking, until `clear` takes it all back. */
import { clearStage, outOf, type Stage } from './stage.ts'
import { BGMAPS, CHAR_COUNT, MAP_COUNT, MAP_SIDE, WORLDS, writeChars } from './vip.ts'

export interface Scene extends Stage {
  chars: number
  /** The first CHAR of all that is loaded. */
  loaded: Map<unknown, number>
  /** BGMAPs fill up shelf by shelf. Rows count on through all of them. */
  shelf: { col: number; row: number; end: number }
  /** Param tables grow down from the WORLDs to this halfword of BGMAP memory. */
  params: number
  /** Each writes the cells of a blended sprite for one phase. */
  blends: ((phase: number) => void)[]
}

const CURE = 'Call clear() before each frame, and draw less'

export function clearScene(words: Uint16Array): Scene {
  const shelf = { col: 0, row: 0, end: 0 }
  return { ...clearStage(words), chars: 0, loaded: new Map(), shelf, params: WORLDS - BGMAPS, blends: [] }
}

/** Loads CHARs unless `key` is loaded already. They start at 1, as in VUEngine, and CHAR 0 comes last. */
export function loadChars(scene: Scene, name: string, rows: Uint16Array, key: unknown = rows): number {
  let first = scene.loaded.get(key)
  if (first === undefined) {
    first = scene.chars + 1
    if (scene.chars + rows.length / 8 > CHAR_COUNT) throw outOf(name, '2048 CHARs', `${CURE}, or use dedupe`)
    scene.chars += rows.length / 8
    writeChars(scene.words, first, rows)
    scene.loaded.set(key, first)
  }
  return first
}

/** Room for a rectangle of cells, as the number of its first, and for a param table of so many halfwords. */
export function takeCells(scene: Scene, name: string, cols: number, rows: number, table: number): number {
  let { col, row, end } = scene.shelf
  const crosses = (): boolean => (row % MAP_SIDE) + rows > MAP_SIDE
  if (col + cols > MAP_SIDE || crosses()) [col, row] = [0, end]
  if (crosses()) row += MAP_SIDE - (row % MAP_SIDE)
  end = Math.max(end, row + rows)
  if (end > MAP_COUNT * MAP_SIDE || end * MAP_SIDE > scene.params - table)
    throw outOf(name, '14 BGMAPs', CURE)
  scene.shelf = { col: col + cols, row, end }
  scene.params -= table
  return row * MAP_SIDE + col
}
