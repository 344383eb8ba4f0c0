/** What packing would do for an import, for `retro-sprite info` and the studio. */
import type { Conversion } from '../../core/contract.ts'
import type { RunBatch } from '../../core/tasks.ts'
import { unpackingCycles } from '../../cpu/6502/unpack-zx0.ts'
import { unpackingNops } from '../../cpu/z80/unpack-zx0.ts'
import type { PackerName } from './index.ts'
import { packEach } from './task.ts'

/** More would make a report slow. */
export const MAX_REPORTED_KB = 32

const UNPACKERS = {
  z80: { unit: 'NOPs', time: unpackingNops },
  '6502': { unit: 'cycles', time: unpackingCycles },
}

export interface PackingInfo {
  /** A sprite has `data`, and a level `cells` and `tiles`. */
  part: 'data' | 'cells' | 'tiles'
  packer: PackerName
  /** Missing for data that is too large to try. */
  bytes?: number
  /** What our unpacker takes, on a machine that has one. */
  time?: number
  unit?: string
  /** For the reader: that packing gains nothing, or was not tried. */
  remark?: string
}

export async function packingInfo(
  { sprite, level, machine }: Conversion,
  runBatch: RunBatch,
): Promise<PackingInfo[]> {
  const unpacker = machine.processor && UNPACKERS[machine.processor]

  async function describe(
    part: PackingInfo['part'],
    data: Uint8Array,
    packer: PackerName,
  ): Promise<PackingInfo> {
    if (data.length > MAX_REPORTED_KB * 1024)
      return { part, packer, remark: `not tried on over ${MAX_REPORTED_KB} KB` }
    const [stream] = await packEach(runBatch, sprite.name, [data], packer)
    const info: PackingInfo = { part, packer, bytes: stream.length }
    if (stream.length >= data.length) info.remark = 'gains nothing'
    if (!unpacker || packer !== 'zx0') return info
    return { ...info, time: unpacker.time(stream, data.length), unit: unpacker.unit }
  }

  function describeAll(part: PackingInfo['part'], data: Uint8Array): Promise<PackingInfo>[] {
    return data.length === 0 ? [] : [describe(part, data, 'zx0'), describe(part, data, 'zx7b')]
  }

  if (!level) return Promise.all(describeAll('data', sprite.data))
  return Promise.all([...describeAll('cells', level.map.data), ...describeAll('tiles', sprite.data)])
}
