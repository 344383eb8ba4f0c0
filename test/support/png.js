/** A PNG and APNG writer for every color type, depth, filter and interlacing. It shares no code with the reader. */
import { crc32, deflateSync } from 'node:zlib'

export const [GRAY, RGB, INDEXED, GRAY_ALPHA, RGBA] = [0, 2, 3, 4, 6]

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex')
/** Left, top, and the steps across and down. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
]

const words = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32()
const every = (first, end, step) =>
  Array.from({ length: Math.ceil((end - first) / step) }, (_, n) => first + n * step)

export const channels = (color) => [color >> 16, (color >> 8) & 255, color & 255]

export function chunk(type, data = []) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)])
  return Buffer.concat([words(body.length - 4), body, words(crc32(body))])
}

/** Values of 1 to 16 bits, the first in the high bits. */
export function packBits(values, depth) {
  if (depth === 16) return Buffer.from(Uint16Array.from(values).buffer).swap16()
  const bytes = Buffer.alloc(Math.ceil((values.length * depth) / 8))
  values.forEach((value, n) => (bytes[(n * depth) >> 3] |= value << (8 - depth - ((n * depth) % 8))))
  return bytes
}

function predict(filter, left, up, corner) {
  if (filter < 4) return [0, left, up, (left + up) >> 1][filter]
  const miss = (value) => Math.abs(left + up - corner - value)
  return [left, up, corner].reduce((best, value) => (miss(value) < miss(best) ? value : best))
}

function filteredRows(width, height, samplesAt, { depth = 8, interlace = false, filterOf = () => 0 }) {
  const reach = Math.ceil((samplesAt(0, 0).length * depth) / 8)
  const passes = (interlace ? ADAM7 : [[0, 0, 1, 1]]).filter(([left]) => left < width)
  return Buffer.concat(
    passes.flatMap(([left, top, across, down]) => {
      let above = []
      return every(top, height, down).flatMap((y) => {
        const row = packBits(
          every(left, width, across).flatMap((x) => samplesAt(x, y)),
          depth,
        )
        const filter = filterOf(y)
        const filtered = row.map(
          (byte, at) => byte - predict(filter, row[at - reach] ?? 0, above[at] ?? 0, above[at - reach] ?? 0),
        )
        above = row
        return [Buffer.of(filter), filtered]
      })
    }),
  )
}

/** A file around rows that are filtered already, or wrong on purpose. `chunks` go before the data. */
export function pngOfRows(
  width,
  height,
  rows,
  { type = RGBA, depth = 8, interlace = false, chunks = [], after = [] } = {},
) {
  const header = Buffer.concat([words(width, height), Buffer.of(depth, type, 0, 0, interlace ? 1 : 0)])
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', header),
    ...chunks,
    chunk('IDAT', deflateSync(rows)),
    ...after,
    chunk('IEND'),
  ])
}

/** `samplesAt(x, y)` gives a pixel's samples as the file stores them. */
export function rawPng(width, height, samplesAt, options = {}) {
  return pngOfRows(width, height, filteredRows(width, height, samplesAt, options), options)
}

/** An entry is 0xRRGGBB or `[0xRRGGBB, alpha]`. */
export function paletteChunks(palette) {
  const entries = palette.map((entry) => (Array.isArray(entry) ? entry : [entry, 255]))
  const colors = chunk(
    'PLTE',
    entries.flatMap(([color]) => channels(color)),
  )
  const alphas = entries.map(([, alpha]) => alpha)
  return alphas.every((alpha) => alpha === 255) ? [colors] : [colors, chunk('tRNS', alphas)]
}

export function indexedPng(width, height, indexAt, palette, options = {}) {
  const chunks = [...(options.chunks ?? []), ...paletteChunks(palette)]
  return rawPng(width, height, (x, y) => [indexAt(x, y)], { ...options, type: INDEXED, chunks })
}

/**
 * A frame is `{ samplesAt, x, y, width, height, delay: [numerator, denominator], dispose, blend }`.
 * With `standIn`, the still picture is that, and no part of the animation.
 */
export function apng(
  width,
  height,
  frames,
  { standIn, count = frames.length, chunks = [], ...options } = {},
) {
  let sequence = 0
  const stored = frames.map((frame, index) => {
    const {
      x = 0,
      y = 0,
      width: across = width,
      height: down = height,
      delay = [1, 10],
      dispose = 0,
      blend = 0,
    } = frame
    const area = words(sequence++, across, down, x, y)
    const control = chunk('fcTL', Buffer.concat([area, packBits(delay, 16), Buffer.of(dispose, blend)]))
    if (index === 0 && !standIn) return control
    const data = deflateSync(filteredRows(across, down, frame.samplesAt, options))
    return Buffer.concat([control, chunk('fdAT', Buffer.concat([words(sequence++), data]))])
  })
  const before = [chunk('acTL', words(count, 0)), ...chunks, ...stored.splice(0, standIn ? 0 : 1)]
  return rawPng(width, height, standIn ?? frames[0].samplesAt, { ...options, chunks: before, after: stored })
}
