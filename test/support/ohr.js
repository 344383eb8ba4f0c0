/** The OHRRPGCE's files, written from their descriptions with none of the product's code. */
import { join, u16, u32, u8 } from './fields.js'
import { channels } from './png.js'

function vli(value) {
  const groups = [value % 64]
  for (let rest = Math.floor(value / 64); rest > 0; rest = Math.floor(rest / 128)) groups.push(rest % 128)
  return u8(...groups.map((group, i) => (i < groups.length - 1 ? group + 128 : group)))
}

/** A value is null, an integer, a bigint, `{ float }`, text or bytes. */
function valueBytes(value) {
  if (value === null) return u8(0)
  const bytes = Buffer.alloc(8)
  if (typeof value === 'bigint') return (bytes.writeBigInt64LE(value), join(u8(4), bytes))
  if (value.float !== undefined) return (bytes.writeDoubleLE(value.float), join(u8(5), bytes))
  if (typeof value !== 'number') return join(u8(6), vli(Buffer.from(value).length), Buffer.from(value))
  const size = [1, 2, 4].find((count) => value >= -(256 ** count) / 2 && value < 256 ** count / 2)
  bytes.writeIntLE(value, 0, size)
  return join(u8(Math.log2(size) + 1), bytes.subarray(0, size))
}

/** A node is `[name, value, ...children]`. `names` starts the table. */
export function reload(root, names = []) {
  const table = ['', ...names]
  function write([name, value = null, ...children]) {
    if (!table.includes(name)) table.push(name)
    const body = join(vli(table.indexOf(name)), valueBytes(value), vli(children.length), children.map(write))
    return join(u32(body.length), body)
  }
  const nodes = write(root)
  const listed = table.slice(1).map((name) => join(vli(name.length), Buffer.from(name)))
  return join(Buffer.from('RELD'), u8(1), u32(13, 13 + nodes.length), nodes, vli(listed.length), listed)
}

export const WALKABOUT_IDS = [0, 1, 100, 101, 200, 201, 300, 301]

/** Pens that differ from pixel to pixel, frame to frame and set to set. */
export function pattern(length, seed) {
  return Uint8Array.from(
    { length },
    (_, at) => ((at * 7 + seed * 3 + (at >> 2) * (seed >> 4)) >> (at & 1)) & 15,
  )
}

export function spriteset(number, { w = 4, h = 3, ids = WALKABOUT_IDS, images, bits = 8, more = [] } = {}) {
  const frames = ids.map((id, i) => [
    'frame',
    null,
    ['id', id],
    ['image', images?.[i] ?? pattern(w * h, number * 16 + i)],
  ])
  return [
    'spriteset',
    number,
    ['frameset', null, ['w', w], ['h', h], ['format', 0], ['bits', bits], ...frames],
    ...more,
  ]
}

export function rgfx(sets, ...more) {
  return reload(['rgfx', null, ['version', 1], ['spritesets', null, ...sets], ...more])
}

export const masterColor = (index, master = 0) =>
  (index << 16) | (((index * 5) & 255) << 8) | ((255 - index - master) & 255)
export const inkOf = (palette, pen) => (palette * 16 + pen * 3) & 255
export const gameColor = (palette, pen) => masterColor(inkOf(palette, pen))

const count = (length, make) => Array.from({ length }, (_, i) => make(i))

/** Two master palettes and twelve of 16 colors. */
export const LUMPS = {
  'palettes.bin': join(
    u16(4, 768),
    count(512, (i) => u8(...channels(masterColor(i & 255, i >> 8)))),
  ),
  'game.pal': join(u16(4444, 11, 0, 0, 0, 0, 0, 0), u8(...count(192, (i) => inkOf(i >> 4, i & 15)))),
}

export function framePens({ data, frames }, frame) {
  const { offset, width, height } = frames.find(({ name }) => name === frame) ?? frames[frame]
  return data.slice(offset, offset + width * height)
}
