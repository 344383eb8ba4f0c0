export function rgba(red: number, green: number, blue: number, alpha = 255): number {
  return (red | (green << 8) | (blue << 16) | (alpha << 24)) >>> 0
}

/** A table of R, G, B bytes as opaque pixels. */
export function rgbTable(bytes: Uint8Array): number[] {
  return Array.from({ length: Math.floor(bytes.length / 3) }, (_, index) =>
    rgba(bytes[index * 3], bytes[index * 3 + 1], bytes[index * 3 + 2]),
  )
}

/** R, G, B, A bytes as pixels. They are copied only if they share their buffer. */
export function asPixels(bytes: Uint8Array): Uint32Array {
  const { buffer } = bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)
  return new Uint32Array(buffer)
}

/** A sample that runs from 0 to `max`, on the scale of 0 to 255. */
export function scaleSample(value: number, max: number): number {
  return Math.round((value * 255) / max)
}
