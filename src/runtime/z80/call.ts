import { D, H, setPair, type Cpu } from './cpu.ts'
import { run } from './run.ts'

const STACK_BYTES = 64
const VIDEO = 0x4000
const BUFFER = 0x8000

let cpu: Cpu | undefined

/** Calls compiled code with HL at `video[at]` and DE at the buffer's start. Gives its NOPs. */
export function call(code: Uint8Array, entry: number, video: Uint8Array, at: number, buffer = video): number {
  cpu ??= { registers: new Uint8Array(16), sp: 0, ix: 0, banks: [new Uint8Array(STACK_BYTES), video, buffer] }
  cpu.banks[VIDEO >> 14] = video
  cpu.banks[BUFFER >> 14] = buffer
  cpu.sp = STACK_BYTES
  setPair(cpu.registers, H, VIDEO + at)
  setPair(cpu.registers, D, BUFFER)
  return run(cpu, code, entry)
}
