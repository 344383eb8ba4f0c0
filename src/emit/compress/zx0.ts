/** Writes ZX0, version 2, which is Einar Saukas's format. docs/design/packers.md describes it. */
import type { OnProgress } from '../../core/tasks.ts'
import { StreamWriter } from './stream.ts'
import { OFFSET_STEP, offsetHigh } from './zx0-costs.ts'
import { chooseCopies } from './zx0-parse.ts'

/** In place of an offset's high part. */
const END_MARK = 256

export function packZx0(data: Uint8Array, onProgress?: OnProgress): Uint8Array {
  const stream = new StreamWriter()
  let at = 0
  let lastOffset = 1

  function writeLiterals(end: number): void {
    // The first block is always of literals, so it has no flag.
    if (at > 0) stream.bit(0)
    stream.gamma(end - at)
    for (; at < end; at++) stream.byte(data[at])
  }

  for (const { start, end, offset } of chooseCopies(data, onProgress)) {
    const followsLiterals = start > at
    if (followsLiterals) writeLiterals(start)
    if (followsLiterals && offset === lastOffset) {
      stream.bit(0)
      stream.gamma(end - start)
    } else {
      const high = offsetHigh(offset)
      stream.bit(1)
      stream.gamma(high, { isInverted: true })
      stream.sevenBits(high * OFFSET_STEP - offset)
      stream.gamma(end - start - 1)
    }
    at = end
    lastOffset = offset
  }
  if (at < data.length) writeLiterals(data.length)

  stream.bit(1)
  stream.gamma(END_MARK, { isInverted: true })
  return stream.finish()
}
