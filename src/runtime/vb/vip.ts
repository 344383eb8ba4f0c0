/**
 * The VIP's memory. Everything in it is a little-endian halfword, so places here count halfwords.
 *
 *   0x00000  left frame buffer 0       0x20000  14 BGMAPs of 64x64 cells, and param tables
 *   0x10000  right frame buffer 0      0x3D800  32 WORLDs of 16 halfwords
 *   0x06000  CHARs: 512 here, and in   0x3E000  1024 OBJs of 4 halfwords
 *            each next 0x8000 bytes    0x5F800  registers
 *
 * Not simulated: timing, interrupts, the second frame buffers, the column tables, DPCTRL, REST, FRMCYC,
 * and the mirror of the CHARs at 0x78000.
 */
export const WIDTH = 384
export const HEIGHT = 224
export const VIP_BYTES = 0x60000

export const CHAR_COUNT = 2048
/** VUEngine uses neither the first CHAR nor the last. */
export const ENGINE_CHARS = 2046
export const WORLD_COUNT = 32
export const OBJECT_COUNT = 1024
/** Cells along each side of a BGMAP. */
export const MAP_SIDE = 64
export const MAP_COUNT = 14

export const BGMAPS = 0x10000
export const WORLDS = 0x1ec00
export const OBJECTS = 0x1f000

export const DPCTRL = 0x2fc11
/** BRTA, then BRTB and BRTC. */
export const BRT = 0x2fc12
export const XPCTRL = 0x2fc21
export const SPT = 0x2fc24
/** GPLT0 to GPLT3 for BGMAPs, then JPLT0 to JPLT3 for OBJs. */
export const PALETTES = 0x2fc30
export const BKCOL = 0x2fc38

/** In XPCTRL: the VIP draws the worlds. Without it, frame buffer 0 shows as it is. */
export const XPEN = 2

/**
 * A WORLD is a header, GX, GP, GY, MX, MP, MY, width - 1, height - 1, param base and overplane.
 *
 *   header  15   14   13-12  11-10  9-8  7     6    3-0
 *           LON  RON  mode   SCX    SCY  OVER  END  first BGMAP
 */
export const LON = 0x8000
export const RON = 0x4000
export const MODE = 0x3000
export const HBIAS = 0x1000
export const AFFINE = 0x2000
export const OBJECT = 0x3000
export const OVER = 0x80
export const END = 0x40

/**
 *   cell  15-14    13     12     10-0
 *         palette  HFLIP  VFLIP  CHAR
 */
export const HFLIP = 0x2000
export const VFLIP = 0x1000
export const CHAR_BITS = 0x7ff

export type Eye = 'left' | 'right'

/** A CHAR is 8 rows. Pixel x of a row is in bits 2x and 2x + 1, and 0 is transparent. */
export function charPlace(char: number): number {
  return 0x3000 + ((char & 0x600) << 5) + ((char & 0x1ff) << 3)
}

export function mirrorRow(row: number): number {
  const pairs = ((row & 0x3333) << 2) | ((row >> 2) & 0x3333)
  const nibbles = ((pairs & 0x0f0f) << 4) | ((pairs >> 4) & 0x0f0f)
  return ((nibbles & 0xff) << 8) | (nibbles >> 8)
}

/** Row y of a cell as it shows, given where its CHAR starts in `rows`. */
export function cellRow(rows: Uint16Array, start: number, cell: number, y: number): number {
  const row = rows[start + (cell & VFLIP ? 7 - y : y)]
  return cell & HFLIP ? mirrorRow(row) : row
}

export function writeChars(words: Uint16Array, first: number, rows: Uint16Array): void {
  for (let at = 0; at < rows.length; at++) words[charPlace(first + (at >> 3)) + (at & 7)] = rows[at]
}

/**
 * Frame buffers go column by column, 32 halfwords each. A pixel is at bit `2 * (y & 7)` of this one.
 * `side` is -1 for the left eye and 1 for the right, as for a parallax.
 */
export function pixelPlace(side: number, x: number, y: number): number {
  return (side + 1) * 0x4000 + x * 32 + (y >> 3)
}

export function signed(value: number, bits: number): number {
  return (value << (32 - bits)) >> (32 - bits)
}

/** A pixel of BGMAP memory, as a WORLD names it. */
export interface Source {
  bgmap: number
  mx: number
  my: number
}

/** The top left pixel of a cell, counted through all the BGMAPs. */
export function sourceAt(cell: number): Source {
  return { bgmap: cell >> 12, mx: (cell & 63) * 8, my: ((cell >> 6) & 63) * 8 }
}
