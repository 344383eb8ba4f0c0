/** The Plus's registers, read back for the panels and the memory view. */
import { screenOffset } from 'unplugin-retro-sprite/runtime/cpc'
import type { Screen } from 'unplugin-retro-sprite/runtime/cpcplus'
import type { Region } from '../../shell/scene.ts'

export const SLOTS = 16
export const SCREEN_INKS = 0x2400
export const SPRITE_INKS = 0x2420
const ATTRIBUTES = 0x2000
const ASIC_ADDRESS = 0x4000

/** An ink is the word 0x0GRB. */
function inkColor(asic: Uint8Array, at: number): number {
  return (((asic[at] & 0xf0) << 12) | (asic[at + 1] << 8) | (asic[at] & 15)) * 17
}

export function inkColors({ asic }: Screen, inks: number): number[] {
  return Array.from({ length: 16 }, (_, pen) => inkColor(asic, inks + 2 * pen))
}

/** A sprite with no magnification is hidden. */
export function spritesShown({ asic }: Screen): number {
  return Array.from({ length: SLOTS }, (_, slot) => asic[ATTRIBUTES + 8 * slot + 4]).filter(Boolean).length
}

export function regions({ asic, memory }: Screen): Region[] {
  return [
    {
      name: 'Sprite pixels',
      bytes: asic.subarray(0, SLOTS * 256),
      address: ASIC_ADDRESS,
      columns: 128,
      offsetAt: (x, y) => ((y >> 4) * 8 + (x >> 4)) * 256 + (y & 15) * 16 + (x & 15),
      color: (pen, offset) => {
        if (pen) return inkColor(asic, SPRITE_INKS + 2 * pen)
        return ((offset >> 8) ^ (offset >> 11)) & 1 ? 0x2d2944 : 0x211e33
      },
    },
    {
      name: 'Sprite positions',
      bytes: asic.subarray(ATTRIBUTES, ATTRIBUTES + SLOTS * 8),
      address: ASIC_ADDRESS + ATTRIBUTES,
      columns: 32,
    },
    { name: 'Screen, by address', bytes: memory, address: 0xc000, columns: 80 },
    {
      name: 'Screen, by line',
      bytes: memory,
      address: 0xc000,
      columns: 80,
      offsetAt: screenOffset,
      rows: 200,
    },
  ]
}
