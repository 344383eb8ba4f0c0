/** The ways into a compiled sprite's code: routines that pick it by frame, and labels for calling it directly. */
import { total } from '../../budget.ts'
import { checkOffsetsFit } from '../../software/export/offsets.ts'
import type { CodeSoFar, Symbols } from '../../../core/contract.ts'
import { disassemble } from '../../../cpu/z80/disassemble.ts'
import type { InnerLabel } from '../../../emit/source.ts'
import type { CompiledCpcSprite } from '../../../runtime/cpc/sprite.ts'
import { SpriteError } from '../../../runtime/error.ts'
import type { Entries } from '../../../runtime/software/compiled.ts'
import { checkCompiledHas, type ExportedRoutine } from '../../software/export/routines.ts'
import { dispatcher, keepingIx } from '../routines/dispatch.ts'
import { RESTORE_PARAMETER, SAVE_PARAMETER, SCREEN_PARAMETER, type CallableCode } from './callable.ts'
import { ROUTINES, uploadRoutine } from './routines.ts'
import { isCompiledSoftware, type AmstradSprite } from './sprites.ts'

/** One of the jobs that a compiled frame has code for. */
interface CompiledTask {
  /** The field of the frame that says where the code starts. */
  field: 'entries' | 'save' | 'restore'
  suffix: string
  purpose: string
  /** The buffer, as C declares it, if the code takes one. */
  buffer?: string
}

const TASKS: CompiledTask[] = [
  { field: 'entries', suffix: 'draw', purpose: 'Draws a frame' },
  { field: 'save', suffix: 'save', purpose: 'Saves the bytes under a frame', buffer: SAVE_PARAMETER },
  { field: 'restore', suffix: 'restore', purpose: 'Puts them back', buffer: RESTORE_PARAMETER },
]

/** Jumps to the upload at HL, and hands it the address that was in DE. */
const JUMP_TO_UPLOAD = 'ex de,hl\npush de\nret'
/** The shift takes B, which leaves only C for the frame. */
const MAX_PRESHIFTED_FRAMES = 256

interface DispatchOptions {
  style: string
  tables: boolean
  compress?: string
  routines?: readonly string[]
}

/** A routine that draws a compiled sprite must reach all of its code. Without one, a program may page it in. */
export function checkCodeSize({ style, compress, routines, tables }: DispatchOptions, code: CodeSoFar): void {
  const hasDrawRoutine = style === 'plain' && !compress && (routines?.includes('draw') ?? tables)
  const codeBytes = total(code.parts, ({ bytes }) => bytes)
  if (hasDrawRoutine) checkAddressable(codeBytes, 'it')
  if (style === 'plain') checkOffsetsFit({ tables }, code)
}

function checkAddressable(bytes: number, name: string): void {
  if (bytes <= 0xffff) return
  throw new SpriteError(
    `${name} is over 65,535 bytes of code, more than a Z80 can address. Split the sprite up, or use the bin format.`,
  )
}

/** `dataSymbol` is the sprite's symbol as the dialect spells it. */
export function compiledRoutines(
  sprite: AmstradSprite,
  dataSymbol: string,
  asked: readonly string[],
): ExportedRoutine<CallableCode>[] {
  checkAddressable(sprite.data.length, sprite.name)
  if (!isCompiledSoftware(sprite)) return [uploadRoutine(keepingIxIfUsed(sprite, JUMP_TO_UPLOAD))]

  checkCompiledHas(ROUTINES, sprite, asked)
  if (sprite.preshift && sprite.frames.length > MAX_PRESHIFTED_FRAMES) {
    throw new SpriteError(
      `${sprite.name}: the dispatcher takes at most ${MAX_PRESHIFTED_FRAMES} pre-shifted frames. Split the sprite up.`,
    )
  }
  return TASKS.flatMap((task) => {
    const entries = sprite.frames.map((frame) => frame[task.field]).filter((each) => each !== undefined)
    return entries.length > 0 ? [dispatchRoutine(sprite, task, dispatcher(entries, dataSymbol))] : []
  })
}

function dispatchRoutine(
  sprite: CompiledCpcSprite,
  { suffix, purpose, buffer }: CompiledTask,
  text: string,
): ExportedRoutine<CallableCode> {
  const choice = sprite.preshift ? 'C = the frame, B = the shift' : 'BC = the frame'
  const choiceParameters = sprite.preshift
    ? ['unsigned char frame', 'unsigned char shift']
    : ['unsigned int frame']
  if (buffer) {
    return {
      suffix,
      comment: `${purpose}. HL = the screen address, DE = the buffer, ${choice}`,
      code: {
        text,
        parameters: [SCREEN_PARAMETER, buffer, ...choiceParameters],
        registers: ['hl', 'de', 'bc'],
      },
    }
  }
  return {
    suffix,
    comment: `${purpose}. HL = the screen address, ${choice}`,
    code: {
      text: keepingIxIfUsed(sprite, text),
      parameters: [SCREEN_PARAMETER, ...choiceParameters],
      registers: ['hl', 'bc'],
    },
  }
}

/** Code that draws with `push` may keep the stack pointer in IX, which C expects to get back. */
function keepingIxIfUsed({ data }: AmstradSprite, text: string): string {
  return disassemble(data).includes('ld sp,ix') ? keepingIx(text) : text
}

/** Labels such as `hero_2_shift_1_line_4` and `hero_2_save`. */
export function entryLabels(sprite: AmstradSprite, frameLabels: InnerLabel[], claim: Symbols): InnerLabel[] {
  if (!isCompiledSoftware(sprite)) return []
  const labels: InnerLabel[] = []
  for (const [number, frame] of sprite.frames.entries()) {
    for (const { field, suffix } of TASKS) {
      const taskWords = field === 'entries' ? [] : [suffix]
      for (const { words, offset } of distinctEntries(frame[field] ?? [], sprite.preshift)) {
        const ending = [...taskWords, ...words].join('_')
        // An entry with nothing to tell it apart has the frame's own label.
        if (ending !== '') labels.push({ name: claim(`${frameLabels[number].name}_${ending}`), offset })
      }
    }
  }
  return labels
}

/** Each place where code starts, with the words that tell it from the others. */
function distinctEntries(entries: Entries, isPreshifted: boolean): { words: string[]; offset: number }[] {
  return entries.flatMap((byLine, shift) => {
    const shiftWords = isPreshifted ? [`shift_${shift}`] : []
    const offsets = [...new Set(byLine)]
    return offsets.map((offset) => {
      const lineWords = offsets.length > 1 ? [`line_${byLine.indexOf(offset)}`] : []
      return { words: [...shiftWords, ...lineWords], offset }
    })
  })
}
