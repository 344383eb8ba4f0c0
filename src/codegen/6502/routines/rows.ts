/** Draws `order=row`. The pointer is held back so that Y, going up in eights, overflows as a line ends. */
import { SCREEN } from '../../../runtime/6502/opcodes.ts'
import type { Storage } from '../../../runtime/packed/sprite.ts'
import { repeat, to } from '../code.ts'
import { overScreen, widest, type Read } from '../timing.ts'
import {
  build,
  detours,
  nextDataPage,
  nextLine,
  once,
  START_LINES,
  WORK,
  type DataRoutine,
  type Part,
} from './parts.ts'
import { dataCrossings, plotFor } from './plot.ts'

/** Y reaches this many columns. */
export const NARROW_COLUMNS = 32

const [LINES, START, PAGES, PAGES_LEFT, TOP] = [0, 1, 2, 3, 4].map((at) => WORK + at)

interface Counts {
  bytes: number
  lines: number
  /** Times that Y overflows. */
  sweeps: number
  steps: number
  bands: number
}

export function rowRoutine(storage: Storage, lineBytes: number, isWide: boolean): DataRoutine {
  const plot = plotFor(storage, SCREEN)
  const ifWide = (...parts: Part<Counts>[]): Part<Counts>[] => (isWide ? parts : [])
  // oxfmt-ignore
  const { code, cycles } = build<Counts>([
    [once, [
      ...plot.opening, ['sty z', LINES],
      ['dex'], ['txa'], ...repeat(3, ['asl a']), ['eor #n', 0xf8], ['sta z', START],
      ['sec'], ['lda z', SCREEN], ['sbc z', START], ['sta z', SCREEN],
      ['lda z', SCREEN + 1], ['sbc #n', 0], ['sta z', SCREEN + 1],
    ]],
    ...ifWide([once, [['txa'], ...repeat(5, ['lsr a']), ['sta z', PAGES], ['inc z', PAGES]]]),
    [once, [['ldx #n', 0]]],
    [(n) => n.lines, ['line', ['ldy z', START]]],
    ...ifWide([(n) => n.lines, [['lda z', PAGES], ['sta z', PAGES_LEFT], ['lda z', SCREEN + 1], ['sta z', TOP]]]),
    [(n) => n.sweeps, ['sweep', ['clc']]],
    [(n) => n.bytes, ['byte', ...plot.code, ['tya'], ['adc #n', 8], ['tay'], ['bcc r', to('byte')]], (n) => n.bytes - n.sweeps],
    ...ifWide(
      [(n) => n.sweeps, [['inc z', SCREEN + 1], ['dec z', PAGES_LEFT], ['bne r', to('sweep')]], (n) => n.sweeps - n.lines],
      [(n) => n.lines, [['lda z', TOP], ['sta z', SCREEN + 1]]],
    ),
    [(n) => n.lines, [['dec z', LINES], ['beq r', to('done')]], once],
    ...nextLine<Counts>(lineBytes),
    [once, ['done', ['rts']]],
    ...detours<Counts>((n) => (n.bytes * plot.step) >> 8, ['page'], nextDataPage(plot.patches)),
  ])

  return {
    code,
    time(frame) {
      const { columns, height: lines } = frame
      const bytes = columns * lines
      const reads: Read[] = []
      for (let at = 0; at < bytes && storage.mask !== 'none'; at++) {
        const column = at % columns
        reads.push({ column, y: (at - column) / columns, index: ((column - columns) * 8) & 255 })
      }
      const sweeps = lines * Math.ceil(columns / NARROW_COLUMNS)
      const { best, worst } = widest(
        START_LINES.map((line) => {
          const counts = { bytes, lines, sweeps, steps: lines - 1, bands: (line + lines - 1) >> 3 }
          return overScreen(cycles(counts), reads, frame, line, lineBytes)
        }),
      )
      const data = dataCrossings(storage, frame)
      return { best: best + data.best, worst: worst + data.worst }
    },
  }
}
