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

/** Without a magnification code, or where the registers would wrap, the sprite is hidden. */
export function setAttributes(asic: Uint8Array, slot: number, x = 0, y = 0, code = 0): void {
  const shown = x >= -256 && x < 768 && y >= -256 && y < 256
  asic.set([x, x >> 8, y, y >> 8, shown ? code : 0], ATTRIBUTES + slot * 8)
}

/** Sprite 0 is in front. */
export function renderSprites(asic: Uint8Array, colors: number[], into: Uint32Array): void {
  for (let slot = SLOTS; slot--;) {
    const [xWord, yWord, code] = new Uint16Array(asic.buffer, ATTRIBUTES + slot * 8)
    const xShift = ((code >> 2) & 3) - 1
    const yShift = (code & 3) - 1
    if (xShift < 0 || yShift < 0) continue
    // The counters wrap, which is what makes high values negative.
    for (let row = 0; row < CELL << yShift; row++) {
      for (let column = 0; column < CELL << xShift; column++) {
        const x = (xWord + column) & 1023
        const y = (yWord + row) & 511
        const pen = asic[slot * CELL_BYTES + (row >> yShift) * CELL + (column >> xShift)] & 15
        if (pen && x < WIDTH && y < LINES) into[y * WIDTH + x] = colors[pen]
      }
    }
  }
}
