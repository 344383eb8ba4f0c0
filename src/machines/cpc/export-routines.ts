/** Which routines go beside the data of a sprite that is not compiled. */
import { copyRoutine, STREAM_ROUTINE } from '../../codegen/z80/routines/hardware.ts'
import * as software from '../../codegen/z80/routines/software.ts'
import type { MaskTable, Rectangle } from '../../codegen/z80/routines/software.ts'
import type { Symbols } from '../../export/symbols.ts'
import type { CpcSprite } from '../../runtime/cpc/sprite.ts'
import { LINE_BYTES, PLANES } from '../../runtime/cpc/video.ts'
import { cellCount, type PlusSprite } from '../../runtime/cpcplus/sprite.ts'
import { SpriteError } from '../../runtime/error.ts'
import { pixelsPerByte } from '../../runtime/packed/pixels.ts'
import { drawableCopies } from './copies.ts'
import type { Routine } from './export-code.ts'

export const METHODS = ['draw', 'xor', 'replace', 'shift', 'erase'] as const

export type Method = (typeof METHODS)[number]

export function uploadRoutine(sprite: PlusSprite, symbol: string, claim: Symbols): Routine {
  return {
    name: claim(`${symbol}_upload`),
    comment:
      'Fills sprite memory, which must be paged in. HL = a frame or an upload, DE = 0x4000 + 256 x the first sprite',
    text: sprite.uploads ? STREAM_ROUTINE : copyRoutine(sprite.pack ?? 1, cellCount(sprite)),
    parameters: 'const unsigned char *frame, unsigned char *sprite',
    pops: 'pop hl\npop de',
  }
}

/** Frames or copies of several sizes each get their own routine, named for its bytes and lines. */
export function drawRoutines(
  sprite: CpcSprite,
  symbol: string,
  methods: readonly Method[],
  table: MaskTable,
  claim: Symbols,
): Routine[] {
  const planes = PLANES[sprite.mode]
  const copies = drawableCopies(sprite.frames, planes)
  const sizes = new Map(copies.map((copy) => [`${copy.columns}x${copy.height}`, copy]))
  const { storage } = sprite
  if (copies.length === 0) return []

  const routine = (
    part: string,
    comment: string,
    text: string,
    first = 'const unsigned char *frame',
  ): Routine => ({
    name: claim(`${symbol}_${part}`),
    comment: `${comment}, DE = the screen address${storage?.order.endsWith('gray') ? ', on the first line of a character row' : ''}`,
    text,
    parameters: `${first}, unsigned char *screen`,
    pops: 'pop hl\npop de',
  })
  const forEachSize = (
    part: string,
    comment: string,
    write: (size: Rectangle) => string,
    first?: string,
  ): Routine[] =>
    Array.from(sizes, ([label, size]) =>
      routine(sizes.size > 1 ? `${part}_${label}` : part, comment, write(size), first),
    )

  return methods.flatMap((method) => {
    if (method === 'erase') {
      const spill = methods.includes('shift') ? 1 : 0
      const area = ({ columns, height }: Rectangle): Rectangle => ({
        columns: Math.min(columns + spill, LINE_BYTES),
        height,
      })
      const buffer = `HL = a buffer of ${spill ? 'one more byte a line than a frame' : 'as many bytes as a frame covers'}`
      return [
        ...forEachSize(
          'save',
          `Saves the background. ${buffer}`,
          (size) => software.saveRoutine(area(size)),
          'unsigned char *buffer',
        ),
        ...forEachSize(
          'restore',
          'Puts it back. HL = the buffer',
          (size) => software.restoreRoutine(area(size)),
          'const unsigned char *buffer',
        ),
      ]
    }
    const op = method === 'draw' ? 'over' : method
    if (!storage) {
      if (op === 'over' || op === 'xor')
        return routine(method, `${COMMENTS[method]}. HL = the frame`, software.runsRoutine(op))
      throw new SpriteError(
        `${sprite.name}: the ${method} routine needs raw data. Remove rle, or that routine.`,
      )
    }
    if (op !== 'shift') {
      return forEachSize(method, `${COMMENTS[method]}. HL = the frame`, (size) =>
        software.rawRoutine(storage, size, op, table),
      )
    }
    if (storage.order === 'screen')
      throw new SpriteError(`${sprite.name}: a whole screen cannot be shifted. Remove that routine.`)
    return Array.from({ length: pixelsPerByte(planes) - 1 }, (_, n) => n + 1).flatMap((shift) =>
      forEachSize(`shift_${shift}`, `Draws ${shift} to the right. HL = the frame`, (size) =>
        software.shiftRoutine(storage, size, planes, shift, table),
      ),
    )
  })
}

const COMMENTS: Partial<Record<Method, string>> = {
  draw: 'Draws a frame',
  xor: 'Draws a frame, or erases it, by XOR',
  replace: 'Draws a frame without its mask',
}
