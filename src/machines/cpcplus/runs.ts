import { CELL_BYTES } from '../../runtime/cpcplus/asic.ts'
import { END, FILL, MAX_RUN, NEXT_CELL, SKIP } from '../../runtime/cpcplus/rle.ts'

/** Writing up to this many unchanged pixels again is no longer, and faster, than starting a new run. */
const MAX_BRIDGE = 2
/** Inside a literal run, a shorter fill would save nothing. */
const MIN_FILL = 4

export function writeRuns(before: Uint8Array | undefined, after: Uint8Array): Uint8Array {
  const bytes = Buffer.allocUnsafe(after.length * 2)
  const changed = (at: number): boolean => !before || before[at] !== after[at]
  /** A quick test that rules out most places. */
  const mayFill = (at: number): boolean =>
    at + MIN_FILL <= after.length &&
    ((after[at] ^ after[at + 1]) | (after[at] ^ after[at + 2]) | (after[at] ^ after[at + 3])) === 0
  let length = 0
  let cell = 0
  let cursor = 0

  function writeRun(start: number, end: number, fill: number): void {
    for (; cell + CELL_BYTES <= start; cursor = cell += CELL_BYTES) bytes[length++] = NEXT_CELL
    bytes[length++] = ((end - start) << 2) | fill | (start === cursor ? 0 : SKIP)
    if (start !== cursor) bytes[length++] = start - cell
    for (let at = start; at < (fill ? start + 1 : end); at++) bytes[length++] = after[at]
    cursor = end
  }

  /** Where the changed pixels end, in the stretch of one pen that starts here. */
  function fillEnd(start: number, limit: number): number {
    let end = start + 1

    for (let at = end; at < limit && at - end <= MAX_BRIDGE && after[at] === after[start]; at++)
      if (changed(at)) end = at + 1
    return end
  }

  for (let start = 0; start < after.length; start++) {
    if (!changed(start)) continue
    const cellEnd = start - (start % CELL_BYTES) + CELL_BYTES
    const limit = Math.min(start + MAX_RUN, cellEnd)
    let end = fillEnd(start, limit)
    const fills = end - start >= MIN_FILL
    for (let at = end; !fills && at < limit && at - end <= MAX_BRIDGE; at++) {
      if (!changed(at)) continue
      if (mayFill(at) && fillEnd(at, Math.min(at + MIN_FILL + MAX_BRIDGE, cellEnd)) - at >= MIN_FILL) break
      end = at + 1
    }
    writeRun(start, end, fills ? FILL : 0)
    start = end - 1
  }
  bytes[length++] = END
  return bytes.subarray(0, length)
}
