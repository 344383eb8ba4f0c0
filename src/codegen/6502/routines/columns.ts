/**
 * Draws `order=column`, with Y as the line within a cell, so that no read of the screen crosses a page.
 * `order=cell` is the same for one strip of 8 lines after another.
 */
import { SCREEN } from '../../../runtime/6502/opcodes.ts'
import { LINES, screenOffset } from '../../../runtime/bbc/video.ts'
import { orderedLength } from '../../../runtime/packed/order.ts'
import type { Storage } from '../../../runtime/packed/sprite.ts'
import { repeat, to } from '../code.ts'
import type { Extent } from '../timing.ts'
import {
  addCode,
  build,
  detour,
  detours,
  nextDataPage,
  once,
  START_LINES,
  WORK,
  type DataRoutine,
  type Part,
} from './parts.ts'
import { dataCrossings, plotFor } from './plot.ts'

/** `LAST` and `LEFT` are the column's last line, counted from the top of its first cell and of this one. */
const [CELL, STRIP, FIRST, LAST, LEFT, END, COLUMNS, WIDTH, BELOW, PADDING] = [
  0, 2, 4, 5, 6, 7, 8, 9, 10, 11,
].map((at) => WORK + at)

interface Counts {
  bytes: number
  /** With padding. */
  stored: number
  cells: number
  columns: number
  strips: number
}

export function columnRoutine(storage: Storage, lineBytes: number): DataRoutine {
  const plot = plotFor(storage, CELL)
  const inStrips = storage.order === 'cell'
  const band = screenOffset(0, 8, lineBytes)
  const ifStrips = (...parts: Part<Counts>[]): Part<Counts>[] => (inStrips ? parts : [])
  // oxfmt-ignore
  const { code, cycles } = build<Counts>([
    [once, [
      ...plot.opening, ['stx z', WIDTH], ['ldx #n', 0],
      ['lda z', SCREEN], ['and #n', 7], ['sta z', FIRST], ['eor z', SCREEN], ['sta z', SCREEN], ['dey'], ['tya'],
    ]],
    ...ifStrips(
      [(n) => n.strips, ['strip', ['sta z', BELOW], ['cmp #n', 8], ['bcc r', to('lowest')]], once],
      [(n) => n.strips - 1, [['lda #n', 7]]],
      [(n) => n.strips, [
        'lowest', ['tay'], ['eor #n', 7], ...repeat(plot.step - 1, ['asl a']), ['sta z', PADDING],
        ...addCode(SCREEN, band, STRIP), ['tya'],
      ]],
    ),
    [(n) => n.strips, [['clc'], ['adc z', FIRST], ['sta z', LAST], ['lda z', WIDTH], ['sta z', COLUMNS]]],
    [(n) => n.columns, [
      'column', ['clc'], ['lda z', SCREEN], ['sta z', CELL], ['adc #n', 8], ['sta z', SCREEN],
      ['lda z', SCREEN + 1], ['sta z', CELL + 1], ['adc #n', 0], ['sta z', SCREEN + 1],
      ['ldy z', FIRST], ['lda z', LAST],
    ]],
    [(n) => n.cells, ['cell', ['sta z', LEFT], ['cmp #n', 8], ['bcc r', to('short')]], (n) => n.columns],
    [(n) => n.cells - n.columns, [['lda #n', 7]]],
    [(n) => n.cells, ['short', ['sta z', END]]],
    [(n) => n.bytes, ['byte', ...plot.code, ['cpy z', END], ['iny'], ['bcc r', to('byte')]], (n) => n.bytes - n.cells],
    [(n) => n.cells, [['lda z', LEFT], ['sbc #n', 8], ['bcc r', to('foot')]], (n) => n.columns],
    [(n) => n.cells - n.columns, [['tay'], ...addCode(CELL, band), ['tya'], ['ldy #n', 0], ['jmp w', to('cell')]]],
    [once, ['foot']],
    ...ifStrips([(n) => n.columns, [['txa'], ['adc z', PADDING], ['tax'], ...detour('bcs r', 'skip')]]),
    [(n) => n.columns, [['dec z', COLUMNS], ['bne r', to('column')]], (n) => n.columns - n.strips],
    ...ifStrips(
      [(n) => n.strips, [['sec'], ['lda z', BELOW], ['sbc #n', 8], ['bcc r', to('done')]], once],
      [(n) => n.strips - 1, [
        ['ldy z', STRIP], ['sty z', SCREEN], ['ldy z', STRIP + 1], ['sty z', SCREEN + 1], ['jmp w', to('strip')],
      ]],
    ),
    [once, ['done', ['rts']]],
    ...detours<Counts>((n) => (n.stored * plot.step) >> 8, inStrips ? ['page', 'skip'] : ['page'], nextDataPage(plot.patches)),
  ])

  function count({ columns, height }: Extent, line: number): Counts {
    const strips = inStrips ? Math.ceil(height / 8) : 1
    const cellsDown = (lines: number): number => (line + lines + 7) >> 3
    const cells = (strips - 1) * cellsDown(8) + cellsDown(height - 8 * (strips - 1))
    const stored = orderedLength(storage.order, columns, height)
    return { bytes: columns * height, stored, cells: cells * columns, columns: strips * columns, strips }
  }

  return {
    code,
    time(frame) {
      const times = START_LINES.filter((line) => line + frame.height <= LINES).map((line) =>
        cycles(count(frame, line)),
      )
      const { best, worst } = dataCrossings(storage, frame)
      return { best: best + Math.min(...times), worst: worst + Math.max(...times) }
    },
  }
}
