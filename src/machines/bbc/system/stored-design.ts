/** A design as the sprite system and the merged file both store it: an image, and a separate mask. */
import { SpriteError } from '../../../runtime/error.ts'
import type { BbcSprite } from '../../../runtime/bbc/sprite.ts'
import { PLANES } from '../../../runtime/bbc/video.ts'
import type { Block } from '../../../runtime/software/pixels.ts'
import { readRaw } from '../../../runtime/software/raw.ts'
import { readRuns } from '../../../runtime/software/rle.ts'
import type { ByteOrder, Storage } from '../../../runtime/software/sprite.ts'
import { storeRaw } from '../../software/raw.ts'

/** ASN 0 marks a free slot. */
export const MAX_DESIGNS = 255

export interface StoredDesign {
  columns: number
  height: number
  image: Uint8Array
  mask: Uint8Array
}

export function checkDesignCount(count: number): void {
  if (count <= MAX_DESIGNS) return
  throw new SpriteError(
    `the sprite system holds ${MAX_DESIGNS} designs, not ${count}. Take fewer frames with count=.`,
  )
}

/** A frame of a sprite that is not compiled, however the sprite stores it. */
export function blockOf(sprite: BbcSprite, frame: number): Block {
  const read = sprite.storage ? readRaw : readRuns
  const block = read(sprite, PLANES[sprite.mode], frame, 0)
  // The image is ORed onto the screen, so its transparent pixels must be 0, whichever pen stood for them.
  return { ...block, pixels: block.pixels.map((byte, at) => byte & ~block.mask[at]) }
}

export function storeDesign(block: Block, order: ByteOrder): StoredDesign {
  const { columns, height } = block
  const storage: Storage = { order, mask: 'separate', invertMask: false, header: false, transparentPen: 0 }
  const stored = storeRaw(block, storage, 0)
  const half = stored.length / 2
  return { columns, height, image: stored.subarray(0, half), mask: stored.subarray(half) }
}
