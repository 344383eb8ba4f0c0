/** The option `compress`, and what it can pack. */
import { choice, flag, type Schema } from '../../core/options/schema.ts'
import { SpriteError } from '../../runtime/error.ts'
import { packZx0 } from './zx0.ts'
import { packZx7b } from './zx7b.ts'

export const PACKERS = { zx0: packZx0, zx7b: packZx7b }
export type PackerName = keyof typeof PACKERS

/** Of one stream. The worst data of this size takes about twenty seconds. */
const MAX_PACKED_MB = 1

export const compressSchema = {
  compress: {
    ...choice<PackerName>('zx0', 'zx7b'),
    help: "Packs the data. `zx0` is the smaller, and `zx7b` is CPCtelera's.",
  },
} satisfies Schema

/** For C and assembly. */
export const packedSourceSchema = {
  ...compressSchema,
  split: { ...flag, needs: ['compress'], help: 'Packs each frame alone.' },
  unpacker: {
    ...flag,
    needs: ['compress'],
    help: 'The routine that unpacks `zx0`. It comes unless this, the tables or the routines are turned off.',
  },
} satisfies Schema

export interface PackOptions {
  compress?: PackerName
  split?: boolean
  unpacker?: boolean
}

/** `name` is for messages. */
export function checkPackable(name: string, data: Uint8Array): void {
  if (data.length === 0) throw new SpriteError(`${name} has no bytes to pack. Remove --compress.`)
  if (data.length > MAX_PACKED_MB * 2 ** 20) {
    throw new SpriteError(
      `${name} has ${data.length.toLocaleString('en-US')} bytes, over the limit of ${MAX_PACKED_MB} MB for one packed stream. Pack each frame alone with --split, or export less at a time.`,
    )
  }
}

export function warnIfNoGain(
  warn: (message: string) => void,
  name: string,
  bytes: number,
  packedBytes: number,
): void {
  if (packedBytes < bytes) return
  warn(`packing gains nothing for ${name}: ${bytes} bytes become ${packedBytes}. Remove --compress.`)
}

/** `byDefault` is false for a file that is to have no code unless that is asked for. */
export function wantsUnpacker({ compress, unpacker }: PackOptions, byDefault = true): boolean {
  if (compress === 'zx7b' && unpacker)
    throw new SpriteError('only zx0 comes with an unpacker. Use that, or remove --unpacker.')
  return compress === 'zx0' && (unpacker ?? byDefault)
}
