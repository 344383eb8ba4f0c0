/** Packing as slow work, which a host may keep or give to a thread. */
import type { RunBatch, Task } from '../../core/tasks.ts'
import { checkPackable, PACKERS, type PackerName } from './index.ts'

/** For usual sprites. Noise takes several times as long. */
const MS_PER_BYTE = 0.003

export const packTask: Task<{ data: Uint8Array; packer: PackerName }, Uint8Array> = {
  name: 'pack',
  activity: 'packing',
  run: ({ data, packer }, onProgress) => PACKERS[packer](data, onProgress),
  estimateMs: ({ data }) => data.length * MS_PER_BYTE,
}

/** A stream for each part. `name` is for messages. */
export function packEach(
  runBatch: RunBatch,
  name: string,
  parts: Uint8Array[],
  packer: PackerName,
): Promise<Uint8Array[]> {
  for (const data of parts) checkPackable(name, data)
  return runBatch({ task: packTask, inputs: parts.map((data) => ({ data, packer })) })
}
