/**
 * The Plus's register page, which the Z80 sees at 0x4000.
 *
 *   0x0000 + 256n  sprite n: 16x16, a byte a pixel; the low four bits count, and 0 is transparent
 *   0x2000 + 8n    X, in mode 2 pixels: 10 bits, with 0x300 and up negative
 *   0x2002 + 8n    Y: 9 bits, signed
 *   0x2004 + 8n    magnification: X in bits 3-2, Y in bits 1-0; 1, 2, 3 for x1, x2, x4; 0 hides
 *   0x2400 + 2p    screen pen p, as the word 0x0GRB
 *   0x2420 + 2p    sprite pen p, from 1; the word before those is the border
 *
 * Not simulated: the border, split screens, soft scrolling, raster interrupts and sound.
 */
import { LINES } from '../cpc/video.ts'
import type { InkFormat } from '../pens.ts'
import { pixelOf } from '../pixel.ts'

export const SLOTS = 16
export const CELL = 16
export const CELL_BYTES = 256
export const ATTRIBUTES = 0x2000
export const SCREEN_INKS = 0x2400
export const SPRITE_INKS = 0x2420
export const WIDTH = 640

export type Magnification = readonly [x: 1 | 2 | 4, y: 1 | 2 | 4]

/** Art has 15 as 0xFF or as 0xF0, depending on the tool, so a channel is its high four bits. */
export const asicInks: InkFormat = {
  ink: (color) => ((color >> 4) & 0xf0f) | ((color >> 16) & 0xf0),
  color: (ink) => (((ink & 0xf0) << 12) | (ink & 0xf0f)) * 17,
}

/** Without a magnification, or where the registers would wrap, the sprite is hidden. */
export function setAttributes(asic: Uint8Array, slot: number, x = 0, y = 0, magnify?: Magnification): void {
  const shown = magnify && x >= -256 && x < 768 && y >= -256 && y < 256
  const code = shown ? Math.min(magnify[0], 3) * 4 + Math.min(magnify[1], 3) : 0
  asic.set([x, x >> 8, y, y >> 8, code], ATTRIBUTES + slot * 8)
}

/** Sprite 0 is in front. */
export function renderSprites(asic: Uint8Array, inks: Iterable<number>, into: Uint32Array): void {
  const colors = Array.from(inks, (ink) => pixelOf(asicInks.color(ink)))
  for (let slot = SLOTS; slot--;) {
    const [xLow, xHigh, yLow, yHigh, code] = asic.subarray(ATTRIBUTES + slot * 8)
    const left = ((xLow + (xHigh << 8) + 256) & 1023) - 256
    const top = ((yLow + (yHigh << 8) + 256) & 511) - 256
    const xShift = ((code >> 2) & 3) - 1
    const yShift = (code & 3) - 1
    if (xShift < 0 || yShift < 0) continue
    for (let y = Math.max(top, 0); y < Math.min(top + (CELL << yShift), LINES); y++) {
      const row = slot * CELL_BYTES + ((y - top) >> yShift) * CELL
      for (let x = Math.max(left, 0); x < Math.min(left + (CELL << xShift), WIDTH); x++) {
        const pen = asic[row + ((x - left) >> xShift)] & 15
        if (pen) into[y * WIDTH + x] = colors[pen]
      }
    }
  }
}
