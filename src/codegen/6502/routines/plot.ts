/** One byte of `raw` data to the screen, for each kind of mask. */
import { orderedLength } from '../../../runtime/packed/order.ts'
import type { Storage } from '../../../runtime/packed/sprite.ts'
import { to, type Code } from '../code.ts'
import type { Extent, Range } from '../timing.ts'
import { addCode, DATA, detour, MASK, patchCode, type Patch } from './parts.ts'

/** The routine does not define this symbol: 256 masks, on a page boundary. */
export const MASK_TABLE = 'mask_table'

export interface Plot {
  /** Leaves the width in X and the height in Y. */
  opening: Code
  /** Leaves the carry flag and Y alone, and takes the detour `page` when X wraps. */
  code: Code
  patches: Patch[]
  /** How far X moves. */
  step: number
}

export function plotFor({ mask, invertMask, header }: Storage, pointer: number): Plot {
  const step = mask === 'interleaved' ? 2 : 1
  const patches = [{ label: 'first', source: mask === 'separate' ? MASK : DATA }]
  if (mask !== 'none') patches.push({ label: 'second', source: DATA })

  const code: Code[number][] = ['first', ['lda w,x', 0xff00]]
  if (mask === 'table') {
    // Two EORs, so that the transparent pen need not be 0.
    code.push(['sta w', to('look', 1)], ['eor (z),y', pointer], 'look', ['and w', to(MASK_TABLE)])
    code.push('second', ['eor w,x', 0xff00])
  } else if (mask !== 'none') {
    if (invertMask) code.push(['eor #n', 0xff])
    if (step === 2) code.push(['inx'])
    code.push(['and (z),y', pointer], 'second', ['ora w,x', 0xff00])
  }
  code.push(['sta (z),y', pointer], ['inx'], ...detour('beq r', 'page'))

  const readSize = (register: 'tax' | 'tay'): Code => [['lda (z),y', DATA], [register], ...addCode(DATA, 1)]
  const sizes: Code = header ? [['ldy #n', 0], ...readSize('tax'), ...readSize('tay')] : []
  return { opening: [...sizes, ...patchCode(patches)], code, patches, step }
}

/** The cycles that reading the data loses to page crossings, over every address that it can have. */
export function dataCrossings({ mask, order }: Storage, { columns, height }: Extent): Range {
  const length = orderedLength(order, columns, height)
  const step = mask === 'interleaved' ? 2 : 1
  const lastBand = order === 'cell' ? columns * (height & ~7) : length
  // First the reads at each X, then the reads that cross from each low byte of the address.
  const reads = new Int32Array(256)
  for (let at = 0; at < length * step; at++) {
    const place = Math.floor(at / step)
    if (place < lastBand || (place & 7) < (height & 7)) reads[at & 255]++
  }
  const crossing = new Int32Array(256)
  for (let low = 1; low < 256; low++) crossing[low] = crossing[low - 1] + reads[256 - low]

  const second = mask === 'separate' ? length : mask === 'table' ? 0 : undefined
  const totals =
    second === undefined ? crossing : crossing.map((count, low) => count + crossing[(low + second) & 255])
  return { best: Math.min(...totals), worst: Math.max(...totals) }
}
