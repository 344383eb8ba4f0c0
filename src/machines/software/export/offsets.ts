/** The tables that say where a sprite's frames start have 16 bits. */
import type { CodeSoFar } from '../../../core/contract.ts'
import { SpriteError } from '../../../runtime/error.ts'
import { total } from '../../budget.ts'

/** The last image may end beyond their reach, as long as it starts within it. */
export function checkOffsetsFit({ tables }: { tables: boolean }, { parts, isLevel }: CodeSoFar): void {
  if (!tables || isLevel) return
  const lastImage = parts[parts.length - 1].image
  const lastOffset = total(parts, ({ image, bytes }) => (image === lastImage ? 0 : bytes))
  if (lastOffset <= 0xffff) return
  throw new SpriteError(
    'it is over 65,535 bytes of code, more than its tables of offsets reach. Split the sprite up, or use the bin format.',
  )
}
