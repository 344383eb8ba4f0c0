/** Screen memory with its palette: what the CPC, the Plus and the BBC Micro draw software sprites on. */
import { isManual, tryClaim, type Claimant, type PenBank } from '../pens.ts'
import { pixelOf } from '../pixel.ts'
import { packByte, penAt, pixelsPerByte, type Planes } from './pixels.ts'

export interface Geometry {
  planes: Planes
  /** Bytes in a line. */
  columns: number
  height: number
  /** An offset into memory. It must be linear in the column, and in y by steps of 8. */
  address: (column: number, y: number) => number
}

/** The background, which holds a pen as a sprite does. */
export interface Paper extends Claimant {
  /** `clear` has promised its color: black by default, which yields when pens run out, or one asked for. */
  promised?: 'black' | 'asked'
}

export interface Surface extends Geometry {
  memory: Uint8Array
  view: DataView
  bank: PenBank
  paper?: Paper
}

export function createSurface(geometry: Geometry, memory: Uint8Array, bank: PenBank): Surface {
  const surface = {
    ...geometry,
    memory,
    bank,
    view: new DataView(memory.buffer, memory.byteOffset, memory.length),
  }
  layPaper(surface, 0)
  return surface
}

function layPaper(surface: Surface, color: number, promised?: Paper['promised']): void {
  surface.paper = { name: 'the background', palette: [color], pens: [0], pinned: false, promised }
  tryClaim(surface.bank, surface.paper)
}

/** Once the program has set the palette, the default is pen 0, and a color takes the nearest pen. */
export function clearSurface(surface: Surface, color?: number): void {
  const { bank, planes } = surface
  bank.claims.clear()
  layPaper(surface, color ?? 0, color === undefined ? 'black' : 'asked')
  let pen = 0
  if (color !== undefined && isManual(bank)) {
    const distances = Array.from(bank.inks, (ink) =>
      Math.hypot(...[0, 8, 16].map((bit) => ((bank.color(ink) >> bit) & 255) - ((color >> bit) & 255))),
    )
    pen = distances.indexOf(Math.min(...distances))
  }
  surface.memory.fill(packByte(planes, () => pen))
}

/** Each pixel is repeated `stretch` times along its line. */
export function renderSurface(
  { planes, columns, height, address, memory, bank }: Surface,
  into: Uint32Array,
  stretch = 1,
): void {
  const colors = Array.from(bank.inks, (ink) => pixelOf(bank.color(ink)))
  const size = pixelsPerByte(planes) * stretch
  const expanded = new Uint32Array(256 * size).map(
    (_, at) => colors[penAt(planes, (at / size) | 0, ((at % size) / stretch) | 0)],
  )
  const step = address(1, 0)
  for (let y = 0, to = 0; y < height; y++) {
    for (let column = 0, at = address(0, y); column < columns; column++, at += step) {
      for (let from = memory[at] * size, end = to + size; to < end; to += 2, from += 2) {
        into[to] = expanded[from]
        into[to + 1] = expanded[from + 1]
      }
    }
  }
}
