/** 6502 code as lines of an assembly file: compiled sprites, and the routines that draw the others. */
import { disassemble, printInstruction } from '../../codegen/6502/print.ts'
import type { NamedRoutine } from '../../codegen/6502/routines/index.ts'
import { MASK_TABLE } from '../../codegen/6502/routines/plot.ts'
import { asmComment, INDENT } from '../../export/asm.ts'
import type { Subject } from '../../export/format.ts'
import type { Block } from '../../export/source.ts'
import type { Symbols } from '../../export/symbols.ts'
import type { BbcSprite } from '../../runtime/bbc/sprite.ts'
import { SpriteError } from '../../runtime/error.ts'
import type { Storage } from '../../runtime/packed/sprite.ts'
import { copiesOf, routineOf } from './copies.ts'
import type { Assembler } from './export-dialects.ts'

interface Shared {
  routine: NamedRoutine
  storage?: Storage
  table?: string
  names: string[]
}

export function listCompiled({ name, values, marks = [] }: Block, assembler: Assembler): string[] {
  const bytes = values as Uint8Array
  const places = [{ name, offset: 0 }, ...marks].sort((a, b) => a.offset - b.offset)
  return places.flatMap((place, i) => [
    assembler.label(place.name),
    ...disassemble(bytes.subarray(place.offset, places[i + 1]?.offset)).map(
      (instruction) => INDENT + printInstruction(instruction, assembler),
    ),
  ])
}

/** Each sprite gets `NAME_draw`. Those that are stored alike share one routine. */
export function drawRoutines(
  subjects: Subject<BbcSprite>[],
  maskTables: Map<object, string>,
  assembler: Assembler,
  claim: Symbols,
): string[] {
  const shared = new Map<string, Shared>()
  for (const { sprite, symbol } of subjects) {
    const copies = sprite.encoding === 'compiled' ? [] : copiesOf(sprite)
    if (copies.length === 0) continue
    const { storage } = sprite
    const table = maskTables.get(sprite)
    if (!table && storage?.mask === 'table') {
      throw new SpriteError(`the routine for ${sprite.name} needs its mask table. Export it with tables.`)
    }
    const routine = routineOf(sprite, copies)
    const key = `${routine.name} ${table}`
    const group = shared.get(key) ?? { routine, storage, table, names: [] }
    shared.set(key, group)
    group.names.push(claim(`${symbol}_draw`))
  }
  return [...shared.values()].flatMap((group) => listRoutine(group, assembler, claim))
}

function listRoutine(
  { routine, storage, table = '', names }: Shared,
  assembler: Assembler,
  claim: Symbols,
): string[] {
  const labels = routine.code.filter((line) => typeof line === 'string')
  const symbols = new Map(labels.map((label) => [label, claim(`${names[0]}_${label}`)])).set(
    MASK_TABLE,
    table,
  )
  const rename = (label: string): string => symbols.get(label) as string
  const takes = [
    '&70 = the screen address, &72 = the frame',
    ...(storage?.mask === 'separate' ? ['&74 = its mask'] : []),
    ...(storage && !storage.header ? ['X = its width in bytes, Y = its height'] : []),
  ]
  return [
    asmComment(`Draws a frame. It must be in RAM. ${takes.join(', ')}`, assembler),
    ...names.map(assembler.label),
    ...routine.code.map((line) =>
      typeof line === 'string'
        ? assembler.label(rename(line))
        : INDENT + printInstruction(line, assembler, rename),
    ),
  ]
}
