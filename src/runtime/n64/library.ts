/** What libultra's sprite library does with a Sprite: where its pieces go, and how many commands that takes. */
import { SpriteError } from '../error.ts'
import { FORMATS, G_IM_FMT_CI, rowBytes } from './formats.ts'
import { canCopy, pieceProblem } from './limits.ts'
import {
  copyRectangle,
  fillRectangle,
  paintRectangle,
  type Framebuffer,
  type Paint,
  type RenderMode,
  type Span,
} from './raster.ts'
import {
  SP_CUTOUT,
  SP_EXTERN,
  SP_FASTCOPY,
  SP_FRACPOS,
  SP_HIDDEN,
  SP_SCALE,
  SP_TEXSHIFT,
  SP_TEXSHUF,
  SP_TRANSPARENT,
  SP_Z,
  type SpSprite,
} from './structs.ts'
import { keptTexture, loadTexture, loadTlut, type Texture } from './texture.ts'

export interface Target extends Framebuffer {
  /** The caller's own mode, which sprites with `SP_EXTERN` are drawn in. */
  renderMode: RenderMode
  /** The library's scissor. The maxima are exclusive. */
  scissor: { xmin: number; xmax: number; ymin: number; ymax: number }
  /** The library sets only the modes that differ from the last sprite's. */
  lastAttr: number
  /** The TLUT's slots in texture memory, which keep what earlier sprites loaded. */
  readonly tlut: Uint16Array
}

/** One direction of a sprite on the screen. */
interface Axis {
  origin: number
  scale: number
  /** 32nds of a texel that `SP_TEXSHIFT` and `SP_FRACPOS` add. */
  shift: number
  min: number
  max: number
  /** The side of the screen. */
  size: number
  /** Pixels drawn past `max` by a piece that it cuts. */
  spill: number
}

/** The library rounds an edge up by adding one of these, then dropping the fraction. */
const NEARLY_ONE = 0.9999
const NEARLY_ONE_IN_FIRST_ROW = 0.99999

const COMMANDS = { sprite: 3, tlut: 9, copyMode: 2, load: 7, rectangle: 4, fill: 5 }

/** Starts a frame: forgets the last sprite's modes, and opens the scissor to the whole screen. */
export function spInit(screen: Target): void {
  screen.lastAttr = 0
  spScissor(screen, 0, screen.width, 0, screen.height)
}

export function spScissor(screen: Target, xmin: number, xmax: number, ymin: number, ymax: number): void {
  screen.scissor = { xmin: xmin | 0, xmax: xmax | 0, ymin: ymin | 0, ymax: ymax | 0 }
}

/** Gives the number of display-list commands that the library would emit, or null for a hidden sprite. */
export function spDraw(screen: Target, sprite: SpSprite): number | null {
  return drawStruct(screen, sprite, 1)
}

/** `copySpill` is 1 as in the library, whose copy mode draws one column and row past the scissor, or 0. */
export function drawStruct(screen: Target, sprite: SpSprite, copySpill: number): number | null {
  const { attr = 0, LUT } = sprite
  if (attr & SP_HIDDEN) return null
  const { xmin, xmax, ymin, ymax } = screen.scissor
  const spill = attr & SP_FASTCOPY && sprite.bitmap ? copySpill : 0
  const axis = (origin = 0, scale = 1, fraction = 0, min = 0, max = 0, size = 0): Axis => ({
    origin: origin | 0,
    scale: attr & SP_SCALE ? Math.fround(scale) : 1,
    shift: (attr & SP_TEXSHIFT ? 16 : 0) + (attr & SP_FRACPOS ? fraction | 0 : 0),
    min: Math.max(min, 0),
    max,
    size,
    spill,
  })
  const across = axis(sprite.x, sprite.scalex, sprite.frac_s, xmin, xmax, screen.width)
  const down = axis(sprite.y, sprite.scaley, sprite.frac_t, ymin, ymax, screen.height)
  if (!(across.scale >= 0 && down.scale >= 0))
    refuse(sprite, 'a scale is 0 or more: import it with flip to mirror it')

  let commands = COMMANDS.sprite + modeCommands(attr, screen.lastAttr) + (attr & SP_Z ? 1 : 0)
  const paint = paintOf(screen, sprite)
  if (!sprite.bitmap) {
    if (attr & SP_TRANSPARENT)
      refuse(sprite, 'a fill with SP_TRANSPARENT crashes the RDP: clear that attribute')
    const x = spanOf(across, 0, sprite.width)
    const y = spanOf(down, 0, sprite.height)
    if (x && y) fillRectangle(screen, x, y, paint.color)
    commands += x && y ? COMMANDS.fill : 0
  } else {
    if (attr & SP_FASTCOPY) {
      if (!canCopy(sprite) || screen.format !== 'rgba16' || across.scale !== 1 || down.scale !== 1)
        refuse(
          sprite,
          'copy mode needs rgba16, ci4 or ci8, a 16-bit screen and scale 1: change those, or clear SP_FASTCOPY',
        )
      commands += COMMANDS.copyMode
    }
    if (sprite.bmfmt === G_IM_FMT_CI) {
      if (LUT) loadTlut(screen.tlut, LUT, sprite.startTLUT, sprite.nTLUT)
      commands += COMMANDS.tlut
    }
    commands += drawPieces(screen, sprite, across, down, paint)
  }
  screen.lastAttr = attr
  return commands
}

function refuse({ name = 'spDraw' }: SpSprite, message: string): never {
  throw new SpriteError(`${name}: ${message}`)
}

/** One each for the render mode, the alpha test and the filter, and one for the test's threshold. */
function modeCommands(attr: number, last: number): number {
  if (attr & SP_EXTERN) return 0
  const changed = last & SP_EXTERN ? -1 : attr ^ last
  const count = (flags: number, flag: number): number => (flags & flag ? 1 : 0)
  return (
    count(changed, SP_TRANSPARENT) +
    count(changed, SP_CUTOUT) +
    count(changed, SP_TEXSHIFT) +
    count(changed & attr, SP_CUTOUT)
  )
}

function paintOf({ renderMode }: Target, sprite: SpSprite): Paint {
  const { attr = 0, red = 255, green = 255, blue = 255, alpha = 255, zdepth = 0 } = sprite
  const own = attr & SP_EXTERN ? renderMode : undefined
  // The library's own modes never look at the Z buffer.
  const sorted = attr & SP_Z ? own : undefined
  return {
    blend: own?.blend ?? (attr & SP_TRANSPARENT) > 0,
    alphaTest: own?.alphaTest ?? (attr & SP_CUTOUT) > 0,
    average: own?.average ?? (attr & SP_TEXSHIFT) > 0,
    zCompare: sorted?.zCompare ?? false,
    zUpdate: sorted?.zUpdate ?? false,
    color: (red & 255) | ((green & 255) << 8) | ((blue & 255) << 16) | (alpha << 24),
    depth: zdepth & 0x7fff,
  }
}

function drawPieces(screen: Target, sprite: SpSprite, across: Axis, down: Axis, paint: Paint): number {
  const { attr = 0, bmheight, expx = 0, expy = 0 } = sprite
  const bitmaps = sprite.bitmap ?? []
  const count = Math.min(sprite.nbitmaps ?? Infinity, bitmaps.length)
  let commands = 0
  let loaded: Texture | undefined
  let [cx, cy, gapX, gapY] = [0, 0, 0, 0]
  let ownHeight = 0
  for (let n = 0; n < count && bitmaps[n].width > 0; n++) {
    const { width, width_img, buf, s = 0, t = 0, actualHeight = 0 } = bitmaps[n]
    if (cx + width > sprite.width) {
      cx = gapX = ownHeight = 0
      cy += bmheight
      gapY += expy | 0
      if (cy + (actualHeight || bmheight) > sprite.height) break
    }
    ownHeight = actualHeight || ownHeight
    const topBias = cy ? NEARLY_ONE : NEARLY_ONE_IN_FIRST_ROW
    const x = spanOf(across, cx, width, gapX, s)
    const y = spanOf(down, cy, ownHeight || bmheight, gapY, t, topBias, ownHeight ? NEARLY_ONE : topBias)
    cx += width
    gapX += expx | 0
    if (!buf || !x || !y) continue
    if (loaded?.source.byteOffset !== buf.byteOffset || loaded.source.buffer !== buf.buffer) {
      loaded = textureOf(screen, sprite, buf, width_img)
      commands += COMMANDS.load
    }
    if (attr & SP_FASTCOPY) copyRectangle(screen, loaded, x, y, paint.alphaTest)
    else paintRectangle(screen, loaded, x, y, paint)
    commands += COMMANDS.rectangle
  }
  return commands
}

/** Where `length` texels go that lie `cursor` texels into the sprite; nowhere if the scissor hides them. */
function spanOf(
  { origin, scale, shift, min, max, size, spill }: Axis,
  cursor: number,
  length: number,
  gap = 0,
  firstTexel = 0,
  startBias = NEARLY_ONE,
  endBias = NEARLY_ONE,
): Span | undefined {
  const exact = Math.fround(origin + Math.fround(cursor * scale))
  const edge = (exact + startBias) | 0
  const end = ((Math.fround(origin + Math.fround((cursor + length) * scale)) + endBias) | 0) + gap
  if (edge + gap >= max || end <= min) return undefined
  const from = Math.max(edge + gap, min)
  const step = (Math.fround(1024 / scale) + 0.5) | 0
  const start =
    32 * firstTexel +
    shift +
    ((Math.fround(step * (edge - exact)) + 16) >> 5) +
    (((from - edge - gap) * step) >> 5)
  return { from, to: end > max && max <= size ? max + spill : Math.min(end, size), start, step }
}

function textureOf({ tlut }: Target, sprite: SpSprite, buf: Uint8Array, columns: number): Texture {
  const { bmfmt, bmsiz, bmHreal: rows, attr = 0 } = sprite
  const shape = { bmfmt, bmsiz, columns, rows, shuffled: (attr & SP_TEXSHUF) > 0 }
  const kept = keptTexture(buf, shape, tlut)
  if (kept) return kept
  if (!Object.values(FORMATS).some((type) => type.bmfmt === bmfmt && type.bmsiz === bmsiz))
    refuse(sprite, `bmfmt ${bmfmt} with bmsiz ${bmsiz} is not one of the nine formats`)
  const problem = pieceProblem(shape, columns, rows, shape.shuffled)
  if (problem) refuse(sprite, `${problem}: cut it as slice=auto does`)
  if (buf.length < rowBytes(shape, columns) * rows)
    refuse(sprite, `a buf is short of ${columns}x${rows} texels: pad it`)
  return loadTexture(buf, shape, tlut)
}
