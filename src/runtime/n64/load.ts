/** A program's own buffers as textures. Each is decoded once, and again when its bytes or its TLUT change. */
import { FORMATS, G_IM_FMT_CI, rowBytes } from './formats.ts'
import { pieceProblem } from './limits.ts'
import { refuse } from './placement.ts'
import { SP_TEXSHUF, type SpSprite } from './structs.ts'
import { decodeTexture, type Texture } from './texture.ts'

interface Loaded {
  /** The format and the shuffle. */
  kind: number
  texture: Texture
  source: DataView
  seenSource: Int32Array
  seenTlut: Int32Array
}

const loads = /* @__PURE__ */ new WeakMap<Uint8Array, Loaded>()

export function loadTlut(slots: DataView, { LUT, startTLUT = 0, nTLUT = 256 }: SpSprite): void {
  const length = 2 * Math.min(nTLUT, 256 - startTLUT)
  if (LUT && length > 0) new Uint8Array(slots.buffer).set(LUT.subarray(0, length), 2 * startTLUT)
}

export function loadTexture(sprite: SpSprite, buf: Uint8Array, columns: number, tlut: DataView): Texture {
  const { bmfmt, bmsiz, bmHreal: rows, attr = 0 } = sprite
  const kind = (attr & SP_TEXSHUF) | (bmfmt << 2) | bmsiz
  const kept = loads.get(buf)
  const isAlike = kept?.kind === kind && kept.texture.columns === columns && kept.texture.rows === rows
  if (isAlike && holds(kept.source, kept.seenSource) && holds(tlut, kept.seenTlut)) return kept.texture

  if (!Object.values(FORMATS).some((type) => type.bmfmt === bmfmt && type.bmsiz === bmsiz))
    refuse(sprite, `bmfmt ${bmfmt} with bmsiz ${bmsiz} is not one of the nine formats`)
  const shuffled = (attr & SP_TEXSHUF) > 0
  const problem = pieceProblem(sprite, columns, rows, shuffled)
  if (problem) refuse(sprite, `${problem}: cut it as slice=auto does`)
  const length = rowBytes(sprite, columns) * rows
  if (buf.length < length) refuse(sprite, `a buf is short of ${columns}x${rows} texels: pad it`)

  const texture = decodeTexture(sprite, buf, columns, rows, shuffled, new Uint8Array(tlut.buffer))
  loads.set(buf, {
    kind,
    texture,
    source: new DataView(buf.buffer, buf.byteOffset, length),
    seenSource: new Int32Array(buf.buffer.slice(buf.byteOffset, buf.byteOffset + length)),
    seenTlut: new Int32Array(tlut.buffer.slice(0, bmfmt === G_IM_FMT_CI ? 32 << (4 * bmsiz) : 0)),
  })
  return texture
}

function holds(view: DataView, seen: Int32Array): boolean {
  let changes = 0
  for (let n = 0, end = seen.length; n < end; n += 2)
    changes |= (seen[n] ^ view.getInt32(n << 2, true)) | (seen[n + 1] ^ view.getInt32((n << 2) + 4, true))
  return changes === 0
}
