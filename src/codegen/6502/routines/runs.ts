/** Draws `rle`, whose stream runtime/packed/rle.ts describes. Y is eight times the column. */
import { SCREEN } from '../../../runtime/6502/opcodes.ts'
import { END_OF_LINE, END_OF_SPRITE, MASKED, SKIP, WRITE } from '../../../runtime/packed/rle.ts'
import { repeat, to, type Code } from '../code.ts'
import { overScreen, widest, type Read } from '../timing.ts'
import {
  build,
  DATA,
  detour,
  detours,
  nextDataPage,
  nextLine,
  once,
  patchCode,
  START_LINES,
  WORK,
  type DataRoutine,
} from './parts.ts'

const [COUNT, TOP] = [WORK, WORK + 1]

interface Counts {
  /** By kind. */
  runs: number[]
  bytes: number[]
  length: number
  /** Times that Y overflows. */
  pages: number
  steps: number
  bands: number
}

export function runRoutine(lineBytes: number): DataRoutine {
  const patches = ['run', 'write', 'mask', 'pixels'].map((label) => ({ label, source: DATA }))
  const read = (label: string, form: 'lda w,x' | 'ora w,x' = 'lda w,x'): Code => [
    label,
    [form, 0xff00],
    ['inx'],
    ...detour('beq r', `${label}_page`),
  ]
  // oxfmt-ignore
  const store = (loop: string): Code => [
    ['sta (z),y', SCREEN], ['tya'], ['adc #n', 8], ['tay'], ...detour('bcs r', `${loop}_over`),
    ['dec z', COUNT], ['bne r', to(loop)],
  ]
  const evens = (n: Counts): number => n.runs[SKIP] + n.runs[MASKED] + n.steps
  const overflows = ['far_over', 'skip_over', 'write_over', 'mask_over']
  const dataPages = detours<Counts>(
    (n) => n.length >> 8,
    patches.map(({ label }) => `${label}_page`),
    [['jsr w', to('next_page')]],
  )
  const screenPages = detours<Counts>((n) => n.pages, overflows, [['inc z', SCREEN + 1], ['clc']])
  // oxfmt-ignore
  const { code, cycles } = build<Counts>([
    [once, [...patchCode(patches), ['ldx #n', 0], ['jmp w', to('line')]]],
    [(n) => n.steps, ['down', ['lda z', TOP], ['sta z', SCREEN + 1]]],
    ...nextLine<Counts>(lineBytes),
    [(n) => n.steps + 1, ['line', ['lda z', SCREEN + 1], ['sta z', TOP], ['ldy #n', 0]]],
    [(n) => evens(n) + n.runs[WRITE] + 1, [...read('run'), ['lsr a'], ['bcs r', to('odd')]], (n) => n.runs[WRITE] + 1],
    [evens, [['lsr a'], ['bcs r', to('masked')]], (n) => n.runs[MASKED]],
    [(n) => n.runs[SKIP] + n.steps, [['beq r', to('down')]], (n) => n.steps],
    [(n) => n.runs[SKIP], [
      ...repeat(3, ['asl a']), ...detour('bcs r', 'far_over'),
      ['sty z', COUNT], ['adc z', COUNT], ['tay'], ...detour('bcs r', 'skip_over'), ['jmp w', to('run')],
    ]],
    [(n) => n.runs[WRITE] + 1, ['odd', ['lsr a'], ['bcs r', to('done')]], once],
    [(n) => n.runs[WRITE], [['sta z', COUNT]]],
    [(n) => n.bytes[WRITE], [...read('write'), ...store('write')], (n) => n.bytes[WRITE] - n.runs[WRITE]],
    [(n) => n.runs[WRITE], [['jmp w', to('run')]]],
    [once, ['done', ['rts']]],
    [(n) => n.runs[MASKED], ['masked', ['sta z', COUNT], ['clc']]],
    [(n) => n.bytes[MASKED], [
      ...read('mask'), ['and (z),y', SCREEN], ...read('pixels', 'ora w,x'), ...store('mask'),
    ], (n) => n.bytes[MASKED] - n.runs[MASKED]],
    [(n) => n.runs[MASKED], [['jmp w', to('run')]]],
    ...dataPages, ...screenPages,
    [(n) => n.length >> 8, ['next_page', ...nextDataPage(patches), ['rts']]],
  ])

  return {
    code,
    time(frame, stream, known) {
      const counts = countRuns(stream)
      const from = (line: number): number => {
        counts.bands = (line + counts.steps) >> 3
        return cycles(counts)
      }
      // From the last byte of a page, every read of the data crosses but those with X at 0.
      const crossings = counts.length - Math.ceil(counts.length / 256)
      if (known && from(0) >= known.best && from(7) + crossings + counts.bytes[MASKED] <= known.worst)
        return known

      const reads: Read[] = []
      countRuns(stream, reads)
      const { best, worst } = widest(
        START_LINES.map((line) => overScreen(from(line), reads, frame, line, lineBytes)),
      )
      return { best, worst: worst + crossings }
    },
  }
}

function countRuns(stream: Uint8Array, reads?: Read[]): Counts {
  const counts: Counts = { runs: [0, 0, 0], bytes: [0, 0, 0], length: 0, pages: 0, steps: 0, bands: 0 }
  for (let column = 0; ;) {
    const control = stream[counts.length++]
    if (control === END_OF_LINE || control === END_OF_SPRITE) {
      counts.pages += column >> 5
      if (control === END_OF_SPRITE) return counts
      counts.steps++
      column = 0
      continue
    }
    const kind = control & 3
    const count = control >> 2
    counts.runs[kind]++
    counts.bytes[kind] += count
    // A kind's number is also the bytes that it stores for each on the screen.
    counts.length += count * kind
    for (let at = column; reads && kind === MASKED && at < column + count; at++) {
      reads.push({ column: at, y: counts.steps, index: (at * 8) & 255 })
    }
    column += count
  }
}
