/**
 * One PNG image, through the stages of pngjs. `PNG.sync.read` is not used: it fills short data with stale
 * memory, inflates interlaced data without a bound, and drops both indices and the color under tRNS.
 */
import { dataToBitMap } from 'pngjs/lib/bitmapper.js'
import { process as unfilter } from 'pngjs/lib/filter-parse-sync.js'
import { getImagePasses } from 'pngjs/lib/interlace.js'
import { damaged } from '../damage.ts'
import { indexedBitmap, unpackRows } from '../indexed.ts'
import { inflateExactly } from '../inflate.ts'
import type { Bitmap } from '../picture.ts'
import { asPixels, scaleSample } from '../rgba.ts'
import type { Header } from './header.ts'

export interface Colors {
  palette?: number[]
  /** The unscaled R, G and B of the one transparent color. */
  key?: number[]
}

export function decodeImage(header: Header, data: Buffer, { palette, key }: Colors): Bitmap {
  const { width, height } = header
  const rows = readRows(header, data)
  if (palette) return indexedBitmap(width, height, readIndices(header, rows), palette)
  return { width, height, pixels: readPixels(header, rows, key) }
}

function rowBytes({ bpp, depth }: Header, width: number): number {
  return Math.ceil((width * bpp * depth) / 8)
}

function readRows(header: Header, data: Buffer): Buffer {
  const passes = header.interlace ? getImagePasses(header.width, header.height) : [header]
  const size = passes.reduce((sum, pass) => sum + (1 + rowBytes(header, pass.width)) * pass.height, 0)
  const filtered = inflateExactly(data, size)
  try {
    return unfilter(filtered, header)
  } catch (cause) {
    throw damaged('a row has an unknown filter', cause)
  }
}

function readIndices(header: Header, rows: Buffer): Uint8Array {
  const { width, height, depth, interlace } = header
  const stride = rowBytes(header, width)
  if (!interlace) return unpackRows(rows, width, height, depth, (y) => y * stride)
  const samples = dataToBitMap(rows, header)
  return new Uint8Array(width * height).map((_, at) => samples[at * 4])
}

function readPixels(header: Header, rows: Buffer, key: number[] | undefined): Uint32Array {
  const { depth, bpp, interlace } = header
  const samples = bpp === 4 && depth === 8 && !interlace ? rows : dataToBitMap(rows, header)
  if (key) {
    const [red, green, blue] = key
    for (let at = 0; at < samples.length; at += 4)
      if (samples[at] === red && samples[at + 1] === green && samples[at + 2] === blue) samples[at + 3] = 0
  }
  const max = 2 ** depth - 1
  const bytes = samples instanceof Uint8Array ? samples : new Uint8Array(samples.length)
  if (depth !== 8) for (let at = 0; at < samples.length; at++) bytes[at] = scaleSample(samples[at], max)
  return asPixels(bytes)
}
