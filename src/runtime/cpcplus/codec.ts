import { pixelOf } from '../pixel.ts'
import { CELL_BYTES } from './asic.ts'
import { drawInSlots, type PlusCodec } from './slots.ts'
import { cellCount, cellOffset, packShift, type PlusSprite } from './sprite.ts'

/** A frame's pens as they lie in sprite memory. */
type FrameReader = (sprite: PlusSprite, frame: number) => Uint8Array

/** Carries out the upload at `offset` in the sprite's data, through a pen table. */
export type Uploader = (sprite: PlusSprite, offset: number, cells: Uint8Array, table: number[]) => void

export function plusCodec(read: FrameReader, upload?: Uploader): PlusCodec {
  return {
    draw: drawInSlots,
    load(sprite, frame, from, cells, table) {
      // A delta comes after the full upload of its frame.
      const step = sprite.uploads?.findLast((step) => step.to === frame && (step.from ?? from) === from)
      if (step) upload?.(sprite, step.offset, cells, table)
      else cells.set(read(sprite, frame).map((pen) => table[pen]))
    },
    decode(sprite, frame) {
      const { width, height } = sprite.frames[frame]
      const cells = read(sprite, frame)
      const pixels = new Uint32Array(width * height).map((_, at) => {
        const pen = cells[cellOffset(at % width, Math.floor(at / width), sprite.width)]
        return pen && pixelOf(sprite.palette[pen])
      })
      return { width, height, pixels }
    },
  }
}

export function readPacked(sprite: PlusSprite, frame: number): Uint8Array {
  const { data, pack = 1 } = sprite
  const { offset } = sprite.frames[frame]
  return new Uint8Array(cellCount(sprite) * CELL_BYTES).map(
    (_, n) => (data[offset + Math.floor(n / pack)] >> packShift(pack, n)) & (pack === 4 ? 3 : 15),
  )
}

/** For encodings made of uploads. They are played through once, so that any frame can follow any other. */
export function uploadCodec(upload: Uploader): PlusCodec {
  const played = new WeakMap<Uint8Array, Uint8Array[]>()
  return plusCodec((sprite, frame) => {
    let frames = played.get(sprite.data)
    if (!frames) {
      played.set(sprite.data, (frames = []))
      for (const { from, to, offset } of sprite.uploads ?? []) {
        const cells = from === null ? new Uint8Array(cellCount(sprite) * CELL_BYTES) : frames[from].slice()
        upload(sprite, offset, (frames[to] = cells), [...Array(16).keys()])
      }
    }
    return frames[frame]
  }, upload)
}
