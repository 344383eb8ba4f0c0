/** The `compiled` encoding of the Plus's hardware sprites: each upload is Z80 code. */
import { compileUpload, timeUpload } from '../compiler/upload.ts'
import type { Cost } from '../../../runtime/sprite.ts'
import type { Sheet } from '../../../core/sheet/sheet.ts'
import type { Task } from '../../../core/tasks.ts'
import { costOf } from '../../budget.ts'
import { compileAll, LEAST_CODE_PER_BYTE, type CompileJob } from '../../software/compiled.ts'
import { planUploads, type CellChange, type JoinedUploads } from './uploads.ts'

const MS_PER_PIXEL = 0.05

export const uploadTask: Task<CellChange & { stack: boolean }, { code: Uint8Array; time: number }> = {
  name: 'cpcplus-upload',
  activity: 'compiling',
  run({ before, after, stack }) {
    const code = compileUpload(before, after, stack)
    return { code, time: timeUpload(code) }
  },
  estimateMs: ({ after }) => after.length * MS_PER_PIXEL,
  placeholder: { code: new Uint8Array(), time: 0 },
}

/** `cost` spans all the uploads, so its worst is usually a full one. */
export async function compileUploads(
  sheet: Sheet,
  cells: Uint8Array[],
  { delta, stack = false }: { delta: boolean; stack?: boolean },
  job: CompileJob,
): Promise<JoinedUploads & { cost: Cost }> {
  const plan = planUploads(sheet, cells, delta)
  const inputs = plan.changes.map(({ before, after }) => ({ before, after, stack }))
  const parts = plan.changes.map(({ before, after, image }) => {
    const writes = after.filter((pen, at) => pen !== before?.[at]).length
    return { image, bytes: writes * LEAST_CODE_PER_BYTE }
  })
  const least = { sheet, parts, areAlternatives: true }
  const compiled = await compileAll(job, least, { task: uploadTask, inputs }, ({ code }) => code.length)
  const joined = plan.join(compiled.map(({ code }) => code))
  const ranges = compiled.map(({ time }) => ({ best: time, worst: time }))
  return { ...joined, cost: costOf(joined.data.length, ranges, 'NOPs') }
}
