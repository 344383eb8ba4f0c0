/** The 27 colors. A firmware number is 9 G + 3 R + B, each at level 0, 1 or 2. */
import type { InkFormat } from '../pens.ts'

const LEVELS = [0, 128, 255]

/** The gate array's number for each firmware number. */
// oxfmt-ignore
export const HARDWARE_NUMBERS = [
  20, 4, 21, 28, 24, 29, 12, 5, 13,
  22, 6, 23, 30, 0, 31, 14, 7, 15,
  18, 2, 19, 26, 25, 27, 10, 3, 11,
]

/** Five more hardware numbers repeat these. */
const REPEATS: Record<number, number> = { 1: 0, 8: 5, 9: 3, 16: 4, 17: 2 }

export function firmwareColor(number: number): number {
  return (
    (LEVELS[Math.floor(number / 3) % 3] << 16) | (LEVELS[Math.floor(number / 9)] << 8) | LEVELS[number % 3]
  )
}

/** Tools put the half level anywhere from 0x66 to 0x80, so the cuts are at 0x40 and 0xC0. */
export function firmwareNumber(color: number): number {
  const level = (bit: number): number => (((color >> bit) & 255) + 0x40) >> 7
  return 9 * level(8) + 3 * level(16) + level(0)
}

/** An ink is the byte sent to the gate array: the hardware number plus 0x40. */
export const gateArrayInks: InkFormat = {
  ink: (color) => 0x40 | HARDWARE_NUMBERS[firmwareNumber(color)],
  color: (ink) => firmwareColor(HARDWARE_NUMBERS.indexOf(REPEATS[ink & 31] ?? ink & 31)),
}
