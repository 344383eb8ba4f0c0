/** `cost` times a sprite's usual draw. These time the other routines that the exports hold, by running them. */
import { screenOffset } from 'unplugin-retro-sprite/runtime/cpc'
import type { Rectangle } from '../../../src/cpu/timing.ts'
import { assemble } from '../../../src/cpu/z80/assemble.ts'
import { rawRoutine, shiftRoutine } from '../../../src/machines/amstrad/routines/software.ts'
import { PLANES } from '../../../dist/runtime/cpc/video.js'
import type { CompiledSprite } from '../../../dist/runtime/software/compiled.js'
import type { SoftwareSprite, Storage } from '../../../dist/runtime/software/sprite.js'
import { createCpu, D, H, setPair } from '../../../dist/runtime/z80/cpu.js'
import { run } from '../../../dist/runtime/z80/run.js'

const STACK = 0x100
const DATA = 0x4000
const SCREEN = 0xc000
const START_LINES = [0, 1, 2, 3, 4, 5, 6, 7]
const cpu = createCpu()

function nops(code: Uint8Array, entry: number, hl: number, de: number): number {
  cpu.sp = STACK
  setPair(cpu.registers, H, hl)
  setPair(cpu.registers, D, de)
  return run(cpu, code, entry)
}

function worstOf(sprite: SoftwareSprite, write: (storage: Storage, size: Rectangle) => string): number {
  const { bytes } = assemble(
    write(sprite.storage as Storage, { columns: sprite.width / 2, height: sprite.height }),
    0,
  )
  return Math.max(...START_LINES.map((y) => nops(bytes, 0, DATA, SCREEN + screenOffset(0, y))))
}

export function xorNops(sprite: SoftwareSprite): number {
  return worstOf(sprite, (storage, size) => rawRoutine(storage, size, 'xor'))
}

export function shiftNops(sprite: SoftwareSprite): number {
  return worstOf(sprite, (storage, size) => shiftRoutine(storage, size, PLANES[0], 1))
}

/** Saving, drawing and restoring, for the slowest frame and start line. */
export function eraseNops({ data, frames }: CompiledSprite): number {
  const totals = frames.flatMap(({ save, entries, restore }) =>
    START_LINES.map((y) =>
      [save, entries, restore]
        .flatMap((shifts) => shifts?.[0][y] ?? [])
        .reduce((sum, entry) => sum + nops(data, entry, SCREEN + screenOffset(0, y), DATA), 0),
    ),
  )
  return Math.max(...totals)
}
