/**
 * libdragon's `.sprite`, version 4, uncompressed. All numbers are big-endian.
 *
 *   0  u16 width, u16 height     5  0x80 | fmt << 2 | siz     6  u8 slices across, u8 down
 *   8  plain rows of texels, then the extension, then the TLUT: each padded to 8 bytes
 */
import { resolvePalette } from '../../color/palette.ts'
import { assignPens } from '../../color/pens.ts'
import type { Format, Subject } from '../../export/format.ts'
import type { Size } from '../../options/schema.ts'
import { SpriteError } from '../../runtime/error.ts'
import { FORMATS, rowBytes } from '../../runtime/n64/formats.ts'
import { tmemBytes } from '../../runtime/n64/limits.ts'
import type { N64Sprite } from '../../runtime/n64/sprite.ts'
import n64 from './index.ts'
import type { N64Job } from './schema.ts'

type Picture = Size & Pick<N64Sprite, 'format' | 'data' | 'tlut'>

const HEADER_BYTES = 8
const EXTENSION_BYTES = 124
const VERSION = 4
const FITS_TMEM = 0x20
const MAX_SLICES = 255

/** The options that make frames of a picture, each as it is when not given. */
const UNCUT = {
  frame: undefined,
  grid: undefined,
  count: undefined,
  sheet: undefined,
  names: undefined,
  anims: undefined,
  layout: undefined,
}

export const libdragon: Format<Record<never, never>, N64Sprite> = {
  help: "libdragon's .sprite file of the uncut picture. `grid` or `frame` sets its slice counts.",
  extensions: ['.sprite'],
  schema: {},
  single: true,
  overrides: { slice: 'none', shuffle: false, overlap: false },
  async write({ subjects: [subject], out }) {
    const { options, sprite } = subject
    const isCut = Object.keys(UNCUT).some((name) => options[name as keyof typeof UNCUT] !== undefined)
    if (options.margin || options.spacing || (isCut && options.flip))
      throw new SpriteError(
        'a .sprite file holds the picture uncut, so margin, spacing and flipped frames do not apply. Remove them.',
      )
    if (!isCut) refuseFrames(sprite.name, sprite.frames.length)
    const picture = isCut ? await encodeUncut(subject) : sprite
    const slices = (['width', 'height'] as const).map((side) => {
      const given = options.grid?.[side] ?? (options.frame && Math.floor(picture[side] / options.frame[side]))
      if (given && given > MAX_SLICES)
        throw new SpriteError(
          `a .sprite file counts up to ${MAX_SLICES} slices a side, not ${given}. Use larger frames.`,
        )
      return given ?? Math.max(1, Math.min(picture[side] >> 4, MAX_SLICES))
    })
    return [{ path: out, contents: spriteFile(picture, slices, options.match === 'index') }]
  },
}

function refuseFrames(name: string, count: number): void {
  if (count > 1)
    throw new SpriteError(
      `${name} has ${count} frames, and a .sprite file holds one picture. Save it as a sheet, and use grid=.`,
    )
}

async function encodeUncut(subject: Subject<N64Sprite>): Promise<Picture> {
  const { file, options, context, sprite } = subject
  const sheet = await subject.loadSheet(file, UNCUT)
  refuseFrames(sprite.name, sheet.frames.length)
  const job = { ...subject, sheet } as Subject as Subject & N64Job
  const rules = n64.penRules(job)
  const palette =
    rules &&
    (await resolvePalette({ ...options, sprite: 'n64' }, rules, context, (...given) =>
      subject.loadSheet(...given),
    ))
  const { fields } = n64.encode(job, rules && assignPens(sheet, palette, rules, options, context.warn))
  return { ...fields, width: sheet.images[0].width, height: sheet.images[0].height }
}

function padded(bytes: number, multiple = 8): number {
  return Math.ceil(bytes / multiple) * multiple
}

/** As with mksprite, a file's own palette keeps its length, and any other has all 16 or 256 entries. */
function spriteFile(
  { width, height, format, data, tlut }: Picture,
  slices: number[],
  keepsPalette: boolean,
): Buffer {
  const type = FORMATS[format]
  const extension = HEADER_BYTES + padded(data.length)
  const tlutStart = extension + padded(EXTENSION_BYTES)
  const tlutBytes = keepsPalette || tlut.length === 0 ? padded(tlut.length) : format === 'ci4' ? 32 : 512
  const file = Buffer.alloc(tlutStart + tlutBytes)

  file.writeUInt16BE(width, 0)
  file.writeUInt16BE(height, 2)
  file.set([0x80 | (type.bmfmt << 2) | type.bmsiz, ...slices], 5)
  file.set(data, HEADER_BYTES)
  file.set(tlut, tlutStart)

  file.writeUInt16BE(EXTENSION_BYTES, extension)
  file.writeUInt16BE(VERSION, extension + 2)
  file.writeUInt32BE(tlut.length > 0 ? tlutStart : 0, extension + 4)
  const fits = padded(rowBytes(type, width), format === 'rgba32' ? 4 : 8) * height <= tmemBytes(type)
  file.writeUInt16BE(fits ? FITS_TMEM : 0, extension + 64)
  // Sampling along S and T, which nothing reads without its flag: the repeats, and the detail texture's with its scale.
  for (const axis of [0, 12]) {
    file.writeFloatBE(1, extension + 72 + axis)
    file.writeFloatBE(2048, extension + 96 + axis)
    file.writeInt16BE(-1, extension + 100 + axis)
  }
  return file
}
