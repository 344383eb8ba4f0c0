/** Screen memory with its palette: what the CPC, the Plus and the BBC Micro draw software sprites on. */
import { boundsAt, type Bounds } from '../bounds.ts'
import { claimColor, releasePens } from '../claims.ts'
import type { Controls } from '../effects.ts'
import { penPixels, type PenBank } from '../pens.ts'
import { ALL_BITS, packByte, penAt, pixelsPerByte, solidByte, type Planes } from './pixels.ts'
import type { PreparedCache } from './prepared.ts'
import type { Repaint } from './repaint.ts'

export interface Geometry {
  planes: Planes
  /** Bytes in a line. */
  columns: number
  height: number
  /** An offset into memory. It must be linear in the column, and in y by steps of 8. */
  address: (column: number, y: number) => number
}

export interface Surface extends Geometry, Controls {
  mode: number
  /** Pixels in a byte. */
  byteWidth: number
  memory: Uint8Array
  bank: PenBank
  banks: PenBank[]
  /** The same bytes as `memory`, for writing four at a time. */
  view: DataView
  /** The whole screen. */
  bounds: Bounds
  stamps: PreparedCache
  /** `saveBackground` brings it, so that other programs do not pay for it. */
  nextRepaint?: Repaint
}

export interface SurfaceOptions<M> {
  mode?: M
  /** Throws when the pens run out, in place of merging colors. */
  strict?: boolean
}

/** As it appears in the message for a clash. One palette cannot cure a color that no picture has. */
const BACKGROUND = 'the background (give clear() one of their colors)'

export function createSurface(mode: number, geometry: Geometry, memory: Uint8Array, bank: PenBank): Surface {
  const byteWidth = pixelsPerByte(geometry.planes)
  const bounds = boundsAt(0, 0, geometry.columns * byteWidth, geometry.height)
  const surface: Surface = {
    ...geometry,
    mode,
    byteWidth,
    memory,
    view: new DataView(memory.buffer),
    bank,
    bounds,
    clip: bounds,
    stamps: new WeakMap(),
    fill: (rectangle, color, fillers) => fillers.surface(surface, rectangle, color),
    nearest: (color) => bank.color(bank.ink(color)),
    freePens: () => releasePens(bank),
    banks: [bank],
  }
  claimColor(bank, 0, BACKGROUND, 'blank')
  return surface
}

/** Once the program has set the palette, the default is pen 0, whatever its color. */
export function clearSurface(surface: Surface, color?: number | null): void {
  const { bank, planes } = surface
  releasePens(bank)
  const [pen] = claimColor(bank, color ?? 0, BACKGROUND, 'background').table
  surface.memory.fill(typeof color === 'number' ? solidByte(planes, pen) : 0)
  surface.clip = surface.bounds
}

/** The bits of a column's bytes whose pixels are between the left and right bounds. */
export function bitsInside(planes: Planes, column: number, { left, right }: Bounds): number {
  return packByte(planes, (position) => {
    const x = column * pixelsPerByte(planes) + position
    return x >= left && x < right ? ALL_BITS : 0
  })
}

/** Turns screen memory into pixels. Each is repeated `stretch` times along its line. */
export function renderSurface(surface: Surface, into: Uint32Array, stretch = 1): void {
  const { columns, height, address, memory } = surface
  const byteWidth = surface.byteWidth * stretch
  const pixelsByByte = expandBytes(surface, byteWidth, stretch)
  const columnStep = address(1, 0)
  let to = 0
  for (let y = 0; y < height; y++) {
    const lineStart = address(0, y)
    for (let column = 0; column < columns; column++) {
      const from = memory[lineStart + column * columnStep] * byteWidth
      // Every byte has an even number of pixels, and copying two at a time is quicker.
      for (let x = 0; x < byteWidth; x += 2) {
        into[to++] = pixelsByByte[from + x]
        into[to++] = pixelsByByte[from + x + 1]
      }
    }
  }
}

/** The `byteWidth` pixels that each of the 256 bytes shows. */
function expandBytes({ planes, bank }: Surface, byteWidth: number, stretch: number): Uint32Array {
  const colors = penPixels(bank)
  const pixels = new Uint32Array(256 * byteWidth)
  for (let byte = 0; byte < 256; byte++) {
    for (let x = 0; x < byteWidth; x++) {
      pixels[byte * byteWidth + x] = colors[penAt(planes, byte, Math.floor(x / stretch))]
    }
  }
  return pixels
}
