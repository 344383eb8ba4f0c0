/**
 * The CPC and the BBC Micro pack pixels alike. A byte of P pixels is split into groups of P bits, one
 * group for each bit of the pen, with the left pixel in a group's highest bit. Only the order of the
 * groups differs, so a mode is described by the group, counted from bit 0, that each pen bit is in.
 */
export type Planes = readonly number[]

/** Screen bytes row by row. In the mask, all bits of a transparent pixel are set. */
export interface Block {
  columns: number
  height: number
  pixels: Uint8Array
  mask: Uint8Array
}

export function pixelsPerByte(planes: Planes): number {
  return 8 / planes.length
}

/** As a pen, this sets all of a pixel's bits, as a mask needs. */
export const ALL_BITS = -1

/** The bit of a byte that a pixel has in a group. Positions count from the left. */
function bitNumber(planes: Planes, group: number, position: number): number {
  const groupBits = pixelsPerByte(planes)
  return group * groupBits + (groupBits - 1 - position)
}

/** The bits that put `pen` at `position`. */
export function penBits(planes: Planes, pen: number, position: number): number {
  let byte = 0
  for (let bit = 0; bit < planes.length; bit++) {
    byte |= ((pen >> bit) & 1) << bitNumber(planes, planes[bit], position)
  }
  return byte
}

export function penAt(planes: Planes, byte: number, position: number): number {
  let pen = 0
  for (let bit = 0; bit < planes.length; bit++) {
    pen |= ((byte >> bitNumber(planes, planes[bit], position)) & 1) << bit
  }
  return pen
}

/** A byte whose pixels are all `pen`. */
export function solidByte(planes: Planes, pen: number): number {
  return packByte(planes, () => pen)
}

/** A byte whose pixels are `penOf(position)`. */
export function packByte(planes: Planes, penOf: (position: number) => number): number {
  let byte = 0
  for (let position = 0; position < pixelsPerByte(planes); position++) {
    byte |= penBits(planes, penOf(position), position)
  }
  return byte
}

/** For each of the 256 bytes, the byte with every pen passed through `change`. */
export function byteTable(planes: Planes, change: (pen: number) => number): Uint8Array {
  const table = new Uint8Array(256)
  const changedBits = new Uint8Array(256)
  for (let position = 0; position < pixelsPerByte(planes); position++) {
    for (let pen = 0; pen < 1 << planes.length; pen++) {
      changedBits[penBits(planes, pen, position)] = penBits(planes, change(pen), position)
    }
    const ownBits = penBits(planes, ALL_BITS, position)
    for (let byte = 0; byte < 256; byte++) table[byte] |= changedBits[byte & ownBits]
  }
  return table
}

/** Gives every pixel in these bytes the pen that `moves` has for its own. */
export function movePens(planes: Planes, bytes: Uint8Array, moves: readonly number[]): void {
  const table = byteTable(planes, (pen) => moves[pen] ?? pen)
  for (let at = 0; at < bytes.length; at++) bytes[at] = table[bytes[at]]
}

export function columnsOf(planes: Planes, width: number): number {
  return Math.ceil(width / pixelsPerByte(planes))
}
