/** JPEG. jpeg-js decodes the pixels, once the header has shown that they are within the limits. */
import { decode } from 'jpeg-js'
import { checkSize } from '../../limits.ts'
import { runInTurn, type Task } from '../../tasks.ts'
import { tooFewPixels, undecodablePixels } from '../damage.ts'
import type { PictureSource } from '../formats.ts'
import type { Picture, Raster } from '../picture.ts'
import { asPixels } from '../rgba.ts'
import { mirror, transpose } from '../sampling.ts'
import { readHeader, type JpegHeader } from './header.ts'

/** A block of 8x8 pixels takes a bit at the least. */
const MOST_PIXELS_A_BYTE = 8 * 8 * 8

/** The library's own guard. Four components of a picture at our limit take this much. */
const MOST_MEGABYTES = 2048

const MS_PER_PIXEL = 0.00005
/** Copying the pixels back from a thread adds a third. It pays only where a request or the progress would wait. */
const SLOW_MS = { serving: 100, otherwise: 1000 }

export const decodeTask: Task<{ bytes: Uint8Array; header: JpegHeader }, Raster> = {
  name: 'jpeg',
  activity: 'decoding',
  run: ({ bytes, header }) => turnUpright(decodePixels(bytes, header), header.orientation),
  estimateMs: ({ header }) => header.width * header.height * MS_PER_PIXEL,
}

export async function read(bytes: Uint8Array, { context }: PictureSource): Promise<Picture> {
  const header = readHeader(bytes)
  checkSize(header.width, header.height)
  if (header.width * header.height > bytes.length * MOST_PIXELS_A_BYTE) throw tooFewPixels()
  const input = { bytes, header }
  const slowMs = context.progress.isServing ? SLOW_MS.serving : SLOW_MS.otherwise
  const run = decodeTask.estimateMs(input) > slowMs ? context.runBatch : runInTurn
  return { frames: await run({ task: decodeTask, inputs: [input] }) }
}

function decodePixels(bytes: Uint8Array, header: JpegHeader): Raster {
  try {
    const { width, height, data } = decode(bytes, {
      useTArray: true,
      colorTransform: header.isRgb ? false : undefined,
      // No later frame of the file may be larger than the one that was checked.
      maxResolutionInMP: (header.width * header.height + 1) / 1e6,
      maxMemoryUsageInMB: MOST_MEGABYTES,
    })
    return { width, height, pixels: asPixels(data) }
  } catch (cause) {
    throw undecodablePixels(cause)
  }
}

/** Exif's orientations 5 to 8 are stored with rows and columns exchanged. */
function turnUpright(stored: Raster, orientation: number): Raster {
  const image = [5, 6, 7, 8].includes(orientation) ? transpose(stored) : stored
  const flipsX = [2, 3, 6, 7].includes(orientation)
  const flipsY = [3, 4, 7, 8].includes(orientation)
  return flipsX || flipsY ? mirror(image, flipsX, flipsY) : image
}
