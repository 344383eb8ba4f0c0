/**
 * What the routines that draw data share. Each reads its data as `address,X`, with X running on from 0,
 * and writes that address into its own operands, so it must be in RAM.
 */
import { BUFFER, SCREEN } from '../../../runtime/6502/opcodes.ts'
import { screenOffset } from '../../../runtime/bbc/video.ts'
import { cyclesOf, to, type Code, type Instruction } from '../code.ts'
import { CALL_CYCLES, type Extent, type Range } from '../timing.ts'

/** Arguments, beside `SCREEN`. */
export const DATA = BUFFER
export const MASK = 0x74
/** The first zero-page byte that a routine keeps for itself. */
export const WORK = 0x76

export interface DataRoutine {
  code: Code
  /**
   * Over every place on the screen and every address of the data, with the code inside one page. A time
   * that is sure to lie within `known` may be given as that.
   */
  time(frame: Extent, bytes: Uint8Array, known?: Range): Range
}

/** A stretch of code, with how often it runs and how many of its branches are taken in all. */
export type Part<Counts> = [runs: (counts: Counts) => number, code: Code, taken?: (counts: Counts) => number]

export const once = (): number => 1

/** An operand that holds the address of the data, or of the mask. */
export interface Patch {
  label: string
  source: number
}

export function build<Counts>(parts: Part<Counts>[]): { code: Code; cycles: (counts: Counts) => number } {
  const costs = parts.map(([, code]) => cyclesOf(code))
  return {
    code: parts.flatMap(([, code]) => code),
    cycles: (counts) =>
      parts.reduce<number>(
        (sum, [runs, , taken], i) => sum + runs(counts) * costs[i] + (taken?.(counts) ?? 0),
        CALL_CYCLES,
      ),
  }
}

export function patchCode(patches: Patch[]): Instruction[] {
  return [...new Set(patches.map(({ source }) => source))].flatMap((source) =>
    [0, 1].flatMap((byte): Instruction[] => [
      ['lda z', source + byte],
      ...patches
        .filter((patch) => patch.source === source)
        .map(({ label }): Instruction => ['sta w', to(label, 1 + byte)]),
    ]),
  )
}

/** Branches out of the way on a rare event, and carries on from here. `detours` has the other half. */
export function detour(branch: 'beq r' | 'bcs r', name: string): Code {
  return [[branch, to(name)], `${name}_back`]
}

/** All take the same time, so `runs` counts them together. */
export function detours<Counts>(
  runs: (counts: Counts) => number,
  names: string[],
  body: Code,
): Part<Counts>[] {
  return names.map((name, i) => {
    const code: Code = [name, ...body, ['jmp w', to(`${name}_back`)]]
    return i === 0 ? [runs, code, runs] : [() => 0, code]
  })
}

/** For when X wraps. */
export function nextDataPage(patches: Patch[]): Code {
  return patches.map(({ label }) => ['inc w', to(label, 2)])
}

/** Adds a constant to a pointer, in the same time whether or not it carries. */
export function addCode(from: number, amount: number, target = from): Code {
  // oxfmt-ignore
  return [
    ['clc'], ['lda z', from], ['adc #n', amount & 255], ['sta z', target],
    ['lda z', from + 1], ['adc #n', amount >> 8], ['sta z', target + 1],
  ]
}

/** Moves the screen pointer down a line, and goes to `line`. */
export function nextLine<Counts extends { steps: number; bands: number }>(lineBytes: number): Part<Counts>[] {
  // oxfmt-ignore
  return [
    [({ steps }) => steps, [['inc z', SCREEN], ['lda z', SCREEN], ['and #n', 7], ['bne r', to('line')]], ({ steps, bands }) => steps - bands],
    [({ bands }) => bands, [['dec z', SCREEN], ...addCode(SCREEN, screenOffset(0, 8, lineBytes) - 7), ['jmp w', to('line')]]],
  ]
}

export const START_LINES = [0, 1, 2, 3, 4, 5, 6, 7]
