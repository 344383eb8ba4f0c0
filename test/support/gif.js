import { GifWriter } from 'omggif'

/**
 * A frame is `{ indexAt, x, y, width, height, palette, transparent, disposal, delay, interlace }`, with its
 * delay in hundredths of a second. Palettes are lists of 0xRRGGBB.
 */
export function gif(width, height, frames, palette) {
  const bytes = Buffer.alloc(1024 + frames.length * (1024 + width * height * 2))
  const writer = new GifWriter(bytes, width, height, { palette: palette && padded(palette) })
  for (const {
    indexAt,
    x = 0,
    y = 0,
    width: across = width,
    height: down = height,
    interlace,
    ...rest
  } of frames) {
    const rows = Array.from({ length: down }, (_, row) => row)
    if (interlace) rows.sort((a, b) => passOf(a) - passOf(b))
    const indices = rows.flatMap((row) => Array.from({ length: across }, (_, column) => indexAt(column, row)))
    const start = writer.getOutputBufferPosition()
    writer.addFrame(x, y, across, down, indices, { ...rest, palette: rest.palette && padded(rest.palette) })
    // The writer cannot interlace, so the flag is set by hand, after the control block if there is one.
    if (interlace) bytes[start + (bytes[start] === 0x21 ? 8 : 0) + 9] |= 0x40
  }
  return bytes.subarray(0, writer.end())
}

const passOf = (row) => [0, 3, 2, 3, 1, 3, 2, 3][row % 8]

function padded(palette) {
  return Array.from(
    { length: 2 ** Math.max(Math.ceil(Math.log2(palette.length)), 1) },
    (_, n) => palette[n] ?? 0,
  )
}
