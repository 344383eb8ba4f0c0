import { damaged } from '../damage.ts'
import type { Picture } from '../picture.ts'
import { rgbTable } from '../rgba.ts'
import { pictureChunks, type Chunk } from './chunks.ts'
import { decodeImage, type Colors } from './decode.ts'
import { readHeader, type Header } from './header.ts'

export function read(bytes: Buffer): Picture {
  const reader = pictureChunks(bytes)
  const header = readHeader(reader.next().value)
  const chunks = [...reader]
  const colors = readColors(header, chunks)
  const data = chunks.filter(({ type }) => type === 'IDAT').map((chunk) => chunk.data)
  return { frames: [decodeImage(header, data, colors)], palette: colors.palette }
}

function readColors({ indexed, bpp }: Header, chunks: Chunk[]): Colors {
  const transparency = chunks.find(({ type }) => type === 'tRNS')?.data
  if (indexed) {
    const table = chunks.find(({ type }) => type === 'PLTE')?.data
    if (!table || table.length > 256 * 3) throw damaged('it is indexed, but has no valid palette')
    const alphaOf = (index: number): number => transparency?.[index] ?? 255
    return {
      palette: rgbTable(table).map((pixel, index) => ((pixel & 0xffffff) | (alphaOf(index) << 24)) >>> 0),
    }
  }
  // Gray and RGB may name one transparent color. With an alpha channel, tRNS means nothing.
  if (!transparency || bpp % 2 === 0) return {}
  if (transparency.length < bpp * 2) throw damaged('its transparent color is incomplete')
  return { key: [0, 1, 2].map((channel) => transparency.readUInt16BE((channel % bpp) * 2)) }
}
