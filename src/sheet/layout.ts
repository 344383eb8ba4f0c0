/** A layout names the frames that a set is expected to have, and says what stands in for a missing one. */
import type { Point } from '../runtime/sprite.ts'

export interface LayoutFrame {
  frame: string
  /** The full name of the frame to show when this one is missing. */
  miss?: string
  /** When it is missing it is left out, not blank. */
  optional?: boolean
}

export interface LayoutGroup {
  group: string
  frames: readonly LayoutNode[]
}

export type LayoutNode = LayoutFrame | LayoutGroup

export interface Layout {
  name: string
  frames: readonly LayoutNode[]
  anchor?: Point | 'center' | 'bottom'
  /** Other spellings for the parts of a full name. */
  aliases?: Readonly<Record<string, string>>
}
