/** The contract between the shell and a scene: `scenes/<name>/index.ts` exports a `Scene` as its default. */
import type { Sprite } from 'unplugin-retro-sprite/runtime'

export interface Scene {
  /** A sentence or two on what the scene shows. */
  summary: string
  /** What the arrows and fire do. Without it, touch screens get no pad. */
  keys?: { move?: string; fire?: string }
  /** Updates in a second. */
  rate: number
  /** The width of a sprite's pixel over its height, for the pictures beside the imports. 1 unless given. */
  spriteAspect?: (sprite: Sprite) => number
  /** Called on each visit, so all state belongs in here. */
  start(stage: Stage): Game
}

export interface Game {
  /** Moves on by one of the machine's frames. `time` is the scene's own clock, in milliseconds. */
  update(time: number): void
  /** Shows the present state. It is also called while paused, when a control or a picture changes. */
  draw(time: number): void
}

export interface Stage {
  /** The main picture: pass it to `present`. */
  canvas: HTMLCanvasElement
  input: Input
  /** A titled box beside the picture, or beneath it if `wide`. */
  panel: (title: string, options?: { wide?: boolean }) => Panel
  /** The regions that the memory view offers. */
  memory: (...regions: Region[]) => void
}

export type Button = 'left' | 'right' | 'up' | 'down' | 'fire'

export interface Input {
  /** -1, 0 or 1. */
  readonly x: number
  readonly y: number
  readonly fire: boolean
  /** Nothing has been pressed yet, so the scene may play itself. */
  readonly untouched: boolean
  /** The button went down since the last update. */
  pressed(button: Button): boolean
}

/** Read `value` whenever it is needed. Writing it moves the control. */
export interface Control<T> {
  value: T
}

export interface Range {
  min: number
  max: number
  step?: number
}

export type Cell = string | number

/** Functions given to a panel are called again as the scene runs. */
export interface Panel {
  checkbox(label: string, initial?: boolean): Control<boolean>
  select<const T extends Cell>(label: string, choices: readonly T[], initial?: NoInfer<T>): Control<T>
  range(label: string, range: Range, initial?: number): Control<number>
  /** 0xRRGGBB. */
  color(label: string, initial: number): Control<number>
  button(label: string, act: () => void): void
  readout(label: string, read: () => Cell): void
  /** A bar, and "value / max unit". */
  meter(label: string, max: number, read: () => number, unit?: string): void
  table(headings: readonly string[], read: () => readonly (readonly Cell[])[]): void
  /** Colors, as 0xRRGGBB. */
  swatches(label: string, read: () => readonly number[]): void
  /** One more picture, for the scene to draw on. */
  canvas(label: string): HTMLCanvasElement
  note(text: string): void
}

export interface Region {
  name: string
  /** A live view, or a function where the array may be replaced. */
  bytes: Uint8Array | (() => Uint8Array)
  /** Where the machine sees the first byte. 0 unless given. */
  address?: number
  /** Bytes across the picture. */
  columns: number
  /** As many as the bytes fill, unless given. */
  rows?: number
  /** The offset of the byte to show at a point. Row by row unless given. */
  offsetAt?: (x: number, y: number) => number
  /** 0xRRGGBB for a byte. A ramp from dark to light unless given. */
  color?: (byte: number, offset: number) => number
}
