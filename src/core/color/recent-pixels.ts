/** A drawing has few distinct pixels. These loops remember the latest by hash, and so ask about each only once. */
import type { Pixels } from '../../runtime/pixel.ts'
import { HASH_MULTIPLIER } from '../bytes.ts'

const SLOTS = 256

type PixelValues = Uint16Array | Uint32Array

/** Whether `test` holds for all pixels. It sees each distinct one at least once, until it fails. */
export function everyPixel(images: readonly Pixels[], test: (pixel: number) => boolean): boolean {
  const recent = noRecentPixels()
  return images.every(({ pixels }) => everyPixelOfImage(pixels, test, recent))
}

function everyPixelOfImage(
  pixels: Uint32Array,
  test: (pixel: number) => boolean,
  recent: Int32Array,
): boolean {
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at] | 0
    const slot = slotOf(pixel)
    if (recent[slot] === pixel) continue
    recent[slot] = pixel
    if (!test(pixel)) return false
  }
  return true
}

/** Fills `into` with the value of each pixel of each image in turn. */
export function mapPixels(
  images: readonly Pixels[],
  valueOf: (pixel: number) => number,
  into: PixelValues,
): PixelValues {
  const recent = noRecentPixels()
  const recentValues = new Int32Array(SLOTS)
  let start = 0
  for (const { pixels } of images) {
    mapImage(pixels, valueOf, into.subarray(start), recent, recentValues)
    start += pixels.length
  }
  return into
}

function mapImage(
  pixels: Uint32Array,
  valueOf: (pixel: number) => number,
  into: PixelValues,
  recent: Int32Array,
  recentValues: Int32Array,
): void {
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at] | 0
    const slot = slotOf(pixel)
    if (recent[slot] !== pixel) {
      recent[slot] = pixel
      recentValues[slot] = valueOf(pixel)
    }
    into[at] = recentValues[slot]
  }
}

function slotOf(pixel: number): number {
  return Math.imul(pixel, HASH_MULTIPLIER) >>> 24
}

/** Pixel 0 hashes to slot 0, which must not seem to hold it yet. */
function noRecentPixels(): Int32Array {
  return new Int32Array(SLOTS).fill(1, 0, 1)
}
