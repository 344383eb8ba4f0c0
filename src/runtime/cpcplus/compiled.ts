import { call } from '../z80/call.ts'
import { CELL_BYTES } from './asic.ts'
import { cellCount, type PlusSprite } from './sprite.ts'

export function runUpload(sprite: PlusSprite, offset: number, cells: Uint8Array): void {
  call(sprite.data, offset, cells, 0)
  // The ASIC keeps four bits of each byte, and the code counts on that.
  for (let at = cellCount(sprite) * CELL_BYTES; at--;) cells[at] &= 15
}
