import type { Context } from '../context.ts'
import { createReads, type Project, type Reads } from '../project.ts'

export function contextOf(
  { root, config, files }: Project,
  warn: Context['warn'],
  reads = createReads() as Reads,
): Context {
  const noting = { ...files, read: (path: string) => (reads.files.add(path), files.read(path)) }
  return { root, config, warn, files: noting, share: (_, compute) => compute(noting) }
}
