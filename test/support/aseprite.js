/** An Aseprite writer: a function for each chunk, and `aseprite` to put them in frames. */
import { deflateSync } from 'node:zlib'
import { join, u16, u32, u8, zeros } from './fields.js'
import { channels } from './png.js'

const text = (value) => join(u16(Buffer.byteLength(value)), Buffer.from(value))
const sized = (body) => join(u32(body.length + 4), body)
const chunk = (type, ...parts) => sized(join(u16(type), ...parts))
const celStart = (index, type, { x = 0, y = 0, opacity = 255, z = 0 }) =>
  join(u16(index, x, y), u8(opacity), u16(type, z), zeros(5))

/** The bytes of pixels that are each 0xRRGGBB, `[0xRRGGBB, alpha]` or null. */
export function rgbaBytes(...pixels) {
  return pixels.flatMap((pixel) => {
    const [color, alpha] = Array.isArray(pixel) ? pixel : [pixel ?? 0, pixel === null ? 0 : 255]
    return [...channels(color), alpha]
  })
}

/** Each frame is a list of chunks. */
export function aseprite(
  width,
  height,
  frames,
  { depth = 32, flags = 1, clearIndex = 0, durations = [] } = {},
) {
  const body = join(
    frames.map((chunks, n) =>
      sized(
        join(
          u16(0xf1fa, Math.min(chunks.length, 0xffff), durations[n] ?? 100, 0),
          u32(chunks.length),
          chunks,
        ),
      ),
    ),
  )
  const header = join(
    u32(128 + body.length),
    u16(0xa5e0, frames.length, width, height, depth),
    u32(flags),
    u16(100),
    zeros(8),
    u8(clearIndex),
  )
  return join(Buffer.concat([header], 128), body)
}

export function layer({
  name = 'Layer',
  flags = 1,
  group = false,
  depth = 0,
  blend = 0,
  opacity = 255,
  tileset,
} = {}) {
  const type = tileset === undefined ? Number(group) : 2
  return chunk(
    0x2004,
    u16(flags, type, depth, 0, 0, blend),
    u8(opacity, 0, 0, 0),
    text(name),
    type === 2 ? u32(tileset) : [],
  )
}

export function cel(index, width, height, bytes, options = {}) {
  const data = options.raw ? Buffer.from(bytes) : deflateSync(Buffer.from(bytes))
  return chunk(0x2005, celStart(index, options.raw ? 0 : 2, options), u16(width, height), data)
}

export function linkedCel(index, frame, options = {}) {
  return chunk(0x2005, celStart(index, 1, options), u16(frame))
}

export const [FLIP_X, FLIP_Y, SWAP_AXES] = [0x80000000, 0x40000000, 0x20000000]

export function tilemapCel(index, width, height, entries, options = {}) {
  const masks = u32(0x1fffffff, FLIP_X, FLIP_Y, SWAP_AXES)
  return chunk(
    0x2005,
    celStart(index, 3, options),
    u16(width, height, 32),
    masks,
    zeros(10),
    deflateSync(u32(...entries)),
  )
}

/** Without `bytes`, the tiles are in another file. */
export function tileset(id, width, height, count, bytes) {
  const data = bytes && deflateSync(Buffer.from(bytes))
  const tiles = data ? join(u32(data.length), data) : u32(1, 0)
  return chunk(0x2023, u32(id, data ? 6 : 5, count), u16(width, height, 1), zeros(14), text('Tiles'), tiles)
}

export function palette(colors) {
  const entries = colors.map((color) => join(u16(0), u8(...rgbaBytes(color))))
  return chunk(0x2019, u32(colors.length, 0, colors.length - 1), zeros(8), entries)
}

export function oldPalette(colors, type = 0x0004) {
  return chunk(type, u16(1), u8(0, colors.length, ...colors.flatMap(channels)))
}

export function tags(...list) {
  const entries = list.map(({ name, from, to, direction = 0, repeat = 0 }) =>
    join(u16(from, to), u8(direction), u16(repeat), zeros(10), text(name)),
  )
  return chunk(0x2018, u16(list.length), zeros(8), entries)
}

/** A key is `[frame, x, y, width, height, pivotX, pivotY]`. */
export function pivotSlice(name, ...keys) {
  return chunk(
    0x2022,
    u32(keys.length, 2, 0),
    text(name),
    keys.map((key) => u32(...key)),
  )
}
