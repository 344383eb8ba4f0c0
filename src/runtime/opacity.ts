import { remember } from './remember.ts'
import type { Sprite } from './sprite.ts'

/** By a sprite's data, and then by frame. */
const opacityByData = /* @__PURE__ */ new WeakMap<Uint8Array, (boolean | undefined)[]>()

/** Whether a frame hides all that is beneath it. */
export function isOpaque(sprite: Sprite, frame: number): boolean {
  const opacity = remember(opacityByData, sprite.data, () => [])
  opacity[frame] ??= sprite.codec.decode(sprite, frame).pixels.every((pixel) => pixel >>> 24 === 255)
  return opacity[frame]
}
