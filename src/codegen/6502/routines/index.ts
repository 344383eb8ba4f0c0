/** The 6502 routine that draws a data encoding, and the time that it takes. */
import type { Storage } from '../../../runtime/packed/sprite.ts'
import { columnRoutine } from './columns.ts'
import type { DataRoutine } from './parts.ts'
import { NARROW_COLUMNS, rowRoutine } from './rows.ts'
import { runRoutine } from './runs.ts'

/** `name` tells it from every other routine, and is a valid part of a symbol. */
export type NamedRoutine = DataRoutine & { name: string }

const routines = new Map<string, NamedRoutine>()

/** Without a storage, the one for `rle`. `columns` is the width in bytes of the widest frame. */
export function routineFor(storage: Storage | undefined, lineBytes: number, columns: number): NamedRoutine {
  const isWide = storage?.order === 'row' && columns > NARROW_COLUMNS
  const traits = storage
    ? [
        storage.order,
        storage.mask,
        storage.invertMask && 'inverted',
        storage.header && 'header',
        isWide && 'wide',
      ]
    : ['rle']
  const name = [...traits.filter(Boolean), lineBytes].join('_')
  let routine = routines.get(name)
  if (!routine) routines.set(name, (routine = { name, ...create(storage, lineBytes, isWide) }))
  return routine
}

function create(storage: Storage | undefined, lineBytes: number, isWide: boolean): DataRoutine {
  if (!storage) return runRoutine(lineBytes)
  return storage.order === 'row' ? rowRoutine(storage, lineBytes, isWide) : columnRoutine(storage, lineBytes)
}
