/** How each encoding of a hardware sprite gets into sprite memory, and is read back. */
import { remember } from '../remember.ts'
import { checkUnchanged } from '../options.ts'
import { pixelOf } from '../pixel.ts'
import { call } from '../z80/call.ts'
import { CELL_BYTES } from './asic.ts'
import { drawInSlots, type PlusCodec } from './slots.ts'
import { cellCount, cellOffset, packShift, type PlusSprite } from './sprite.ts'

/** A frame's pens as they lie in sprite memory. */
type FrameReader = (sprite: PlusSprite, frame: number) => Uint8Array

/** Carries out the upload at `offset` in the sprite's data, through a pen table. */
export type Uploader = (sprite: PlusSprite, offset: number, cells: Uint8Array, table: number[]) => void

export function plusCodec(read: FrameReader, upload?: Uploader): PlusCodec {
  return {
    options: ['magnify'],
    draw: drawInSlots,
    load(sprite, frame, from, cells, table) {
      // A delta comes after the full upload of its frame, so the last that fits is the quickest.
      const step = sprite.uploads?.findLast(
        (each) => each.to === frame && (each.from === null || each.from === from),
      )
      if (step) upload?.(sprite, step.offset, cells, table)
      else cells.set(read(sprite, frame).map((pen) => table[pen]))
    },
    decode(sprite, frame) {
      const { width, height } = sprite.frames[frame]
      const cells = read(sprite, frame)
      const pixels = new Uint32Array(width * height)
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          const pen = cells[cellOffset(x, y, sprite.width)]
          if (pen !== 0) pixels[y * width + x] = pixelOf(sprite.palette[pen])
        }
      }
      return { width, height, pixels }
    },
  }
}

/** Reads `raw` data, which has `pack` pixels in a byte. */
export function readRawCells(sprite: PlusSprite, frame: number): Uint8Array {
  const { data, pack = 1 } = sprite
  const { offset } = sprite.frames[frame]
  const penMask = pack === 4 ? 0b11 : 0b1111
  return emptyCells(sprite).map((_, n) => {
    const byte = data[offset + Math.floor(n / pack)]
    return (byte >> packShift(pack, n)) & penMask
  })
}

/** For encodings made of uploads. They are played through once, so that any frame can follow any other. */
export function uploadCodec(upload: Uploader): PlusCodec {
  const framesByData = new WeakMap<Uint8Array, Uint8Array[]>()
  const read: FrameReader = (sprite, frame) =>
    remember(framesByData, sprite.data, () => playUploads(sprite, upload))[frame]
  return plusCodec(read, upload)
}

/** What sprite memory holds for each frame, in the sprite's own pens. */
function playUploads(sprite: PlusSprite, upload: Uploader): Uint8Array[] {
  const ownPens = Array.from({ length: 16 }, (_, pen) => pen)
  const frames: Uint8Array[] = []
  for (const { from, to, offset } of sprite.uploads ?? []) {
    frames[to] = from === null ? emptyCells(sprite) : frames[from].slice()
    upload(sprite, offset, frames[to], ownPens)
  }
  return frames
}

function emptyCells(sprite: PlusSprite): Uint8Array {
  return new Uint8Array(cellCount(sprite) * CELL_BYTES)
}

export function compiledCodec(): PlusCodec {
  return {
    ...uploadCodec(runCode),
    draw(slots, sprite, frame, x, y, options) {
      checkUnchanged(sprite, options)
      drawInSlots(slots, sprite, frame, x, y, options)
    },
  }
}

/** The uploader of compiled sprites, whose pens are never translated. */
function runCode(sprite: PlusSprite, offset: number, cells: Uint8Array): void {
  call(sprite.data, offset, cells, 0)
  // The ASIC keeps four bits of each byte, and the code counts on that.
  const length = cellCount(sprite) * CELL_BYTES
  for (let at = 0; at < length; at++) cells[at] &= 15
}
