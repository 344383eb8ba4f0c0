/** Runs the instructions of opcodes.ts. Not simulated: interrupts, and ports, which read as 0xFF. */
import { SpriteError } from '../error.ts'
import { A, B, C, calculate, CARRY, D, E, F, H, holds, L, logicFlags, PARITY } from './cpu.ts'
import { setPair, shift, signAndZero, ZERO, type Cpu } from './cpu.ts'
import { listInstructions } from './opcodes.ts'

/** By opcode: NOPs in the low four bits, and above them the NOPs that a branch adds. */
let timings: Uint8Array | undefined

function listTimings(): Uint8Array {
  const table = new Uint8Array(0x10000)
  for (const { opcode, nops, nopsTaken } of listInstructions())
    table[opcode] = nops | ((nopsTaken - nops) << 4)
  return table
}

/**
 * Calls the routine at `pc` in `code`, and gives its NOPs through the last `ret`. The code need not be in
 * the address space, so a sprite's runs where it lies.
 */
export function run(cpu: Cpu, code: Uint8Array, pc: number): number {
  const times = (timings ??= listTimings())
  const r = cpu.registers
  const top = cpu.sp
  let nops = 0
  push(cpu, 0)

  for (;;) {
    let opcode = code[pc++]
    if (opcode === 0xcb || opcode === 0xed || opcode === 0xdd) opcode = (opcode << 8) | code[pc++]
    const time = times[opcode]
    if (!time) throw new SpriteError(`The Z80 code has no known instruction before offset ${pc}`)
    nops += time & 15
    const y = (opcode >> 3) & 7
    const z = opcode & 7
    let target = -1

    if (opcode < 0x40) {
      if (z === 6) put(cpu, y, code[pc++])
      else if (z === 4 || z === 5) {
        const value = (get(cpu, y) + (z === 4 ? 1 : -1)) & 0xff
        put(cpu, y, value)
        r[F] = (r[F] & CARRY) | signAndZero(value) | (value === 0x84 - z ? PARITY : 0)
      } else if (z === 3) putPair(cpu, y >> 1, getPair(cpu, y >> 1) + (y & 1 ? -1 : 1))
      else if (z === 1 && y & 1) setPair(r, H, addWords(r, getPair(cpu, 2), getPair(cpu, y >> 1)))
      else if (z === 1) putPair(cpu, y >> 1, word(code, (pc += 2)))
      else if (z === 2) transfer(cpu, y, y < 4 ? getPair(cpu, y >> 1) : word(code, (pc += 2)))
      else if (z === 7) adjust(r, y)
      else if (y === 1) swap(r, F, F + 8, 2)
      else if (y > 1) {
        pc++
        if (y === 2 ? --r[B] : y === 3 || holds(y - 4, r[F])) target = pc + ((code[pc - 1] << 24) >> 24)
      }
    } else if (opcode < 0x80) put(cpu, y, get(cpu, z))
    else if (opcode < 0xc0) calculate(r, y, get(cpu, z))
    else if (opcode >> 8 === 0xcb) changeBits(cpu, (opcode >> 6) & 3, y, z)
    else if (opcode >> 8 === 0xed) {
      if (z === 3) pc += 2
      if (extended(cpu, opcode & 0xff, word(code, pc))) target = pc - 2
    } else if (opcode === 0xdde9) target = cpu.ix
    else if (opcode > 0xff) pc += indexed(cpu, opcode & 0xff, word(code, pc + 2))
    else if (z === 6) calculate(r, y, code[pc++])
    else if (opcode === 0xc9 || z === 0) {
      if (z || holds(y, r[F])) target = pop(cpu)
      if (cpu.sp === top) return nops + (time >> 4)
    } else if (opcode === 0xc3 || opcode === 0xcd || z === 2 || z === 4) {
      pc += 2
      if (z & 1 || holds(y, r[F])) target = word(code, pc)
      if (target >= 0 && z > 3) push(cpu, pc)
    } else if (opcode === 0xe9) target = getPair(cpu, 2)
    else if (opcode === 0xd3 || opcode === 0xdb) {
      pc++
      if (y & 1) r[A] = 0xff
    } else exchange(cpu, opcode)

    if (target >= 0) {
      pc = target
      nops += time >> 4
    }
  }
}

const word = (code: Uint8Array, end: number): number => code[end - 2] | (code[end - 1] << 8)

const read = ({ banks }: Cpu, address: number): number => banks[(address >> 14) & 3][address & 0x3fff]

const readWord = (cpu: Cpu, address: number): number => read(cpu, address) | (read(cpu, address + 1) << 8)

function write({ banks }: Cpu, address: number, byte: number): void {
  banks[(address >> 14) & 3][address & 0x3fff] = byte
}

function writeWord(cpu: Cpu, address: number, value: number): void {
  write(cpu, address, value)
  write(cpu, address + 1, value >> 8)
}

function push(cpu: Cpu, value: number): void {
  writeWord(cpu, (cpu.sp = (cpu.sp - 2) & 0xffff), value)
}

function pop(cpu: Cpu): number {
  return readWord(cpu, (cpu.sp = (cpu.sp + 2) & 0xffff) - 2)
}

function get(cpu: Cpu, register: number): number {
  const r = cpu.registers
  return register === 6 ? cpu.banks[r[H] >> 6][((r[H] & 0x3f) << 8) | r[L]] : r[register]
}

function put(cpu: Cpu, register: number, byte: number): void {
  const r = cpu.registers
  if (register === 6) cpu.banks[r[H] >> 6][((r[H] & 0x3f) << 8) | r[L]] = byte
  else r[register] = byte
}

function getPair({ registers, sp }: Cpu, pair: number): number {
  return pair === 3 ? sp : (registers[2 * pair] << 8) | registers[2 * pair + 1]
}

function putPair(cpu: Cpu, pair: number, value: number): void {
  if (pair === 3) cpu.sp = value & 0xffff
  else setPair(cpu.registers, 2 * pair, value)
}

function addWords(r: Uint8Array, a: number, b: number): number {
  r[F] = (r[F] & ~CARRY) | ((a + b) >> 16)
  return (a + b) & 0xffff
}

function swap(r: Uint8Array, a: number, b: number, count: number): void {
  for (; count--; a++, b++) {
    const kept = r[a]
    r[a] = r[b]
    r[b] = kept
  }
}

/** Loads and stores of A and HL through BC, DE or an address. */
function transfer(cpu: Cpu, y: number, address: number): void {
  if (y === 4) writeWord(cpu, address, getPair(cpu, 2))
  else if (y === 5) putPair(cpu, 2, readWord(cpu, address))
  else if (y & 1) cpu.registers[A] = read(cpu, address)
  else write(cpu, address, cpu.registers[A])
}

/** The rotations of A, `cpl`, `scf` and `ccf`. */
function adjust(r: Uint8Array, y: number): void {
  if (y < 4) r[F] = (r[F] & ~CARRY) | ((r[A] = shift(y, r[A], r[F] & CARRY)) >> 8)
  else if (y === 5) r[A] ^= 0xff
  else r[F] = y === 6 ? r[F] | CARRY : r[F] ^ CARRY
}

function changeBits(cpu: Cpu, group: number, y: number, register: number): void {
  const r = cpu.registers
  const byte = get(cpu, register)
  if (group > 1) put(cpu, register, group === 2 ? byte & ~(1 << y) : byte | (1 << y))
  else if (group === 1) r[F] = (r[F] & CARRY) | logicFlags(byte & (1 << y))
  else {
    const result = shift(y, byte, r[F] & CARRY)
    put(cpu, register, result)
    r[F] = logicFlags(result & 0xff) | (result >> 8)
  }
}

/** The stack and the exchanges. */
function exchange(cpu: Cpu, opcode: number): void {
  const r = cpu.registers
  const pair = (opcode >> 4) & 3
  if ((opcode & 15) === 5) push(cpu, pair === 3 ? (r[A] << 8) | r[F] : getPair(cpu, pair))
  else if (opcode === 0xf1) r[A] = (r[F] = pop(cpu)) >> 8
  else if ((opcode & 15) === 1) putPair(cpu, pair, pop(cpu))
  else if (opcode === 0xf9) cpu.sp = getPair(cpu, 2)
  else if (opcode === 0xeb) swap(r, D, H, 2)
  else if (opcode === 0xd9) swap(r, B, B + 8, 6)
  else if (opcode === 0xe3) {
    const popped = pop(cpu)
    push(cpu, getPair(cpu, 2))
    putPair(cpu, 2, popped)
  }
}

/** After 0xED. True if the instruction repeats. */
function extended(cpu: Cpu, opcode: number, operand: number): boolean {
  const r = cpu.registers
  const hl = getPair(cpu, 2)
  const pair = (opcode >> 4) & 3
  const z = opcode & 7
  if (opcode >= 0xa0) {
    const step = opcode & 8 ? -1 : 1
    write(cpu, getPair(cpu, 1), read(cpu, hl))
    setPair(r, H, hl + step)
    setPair(r, D, ((r[D] << 8) | r[E]) + step)
    setPair(r, B, getPair(cpu, 0) - 1)
    r[F] = r[B] | r[C] ? r[F] | PARITY : r[F] & ~PARITY
    return opcode >= 0xb0 && (r[F] & PARITY) > 0
  }
  const a = r[A]
  if (z === 0) r[F] = (r[F] & CARRY) | logicFlags((r[(opcode >> 3) & 7] = 0xff))
  else if (z === 3 && opcode & 8) putPair(cpu, pair, readWord(cpu, operand))
  else if (z === 3) writeWord(cpu, operand, getPair(cpu, pair))
  else if (z === 4) {
    r[A] = 0
    calculate(r, 2, a)
  } else if (z === 2) {
    const other = getPair(cpu, pair)
    for (const half of [L, H]) {
      r[A] = r[half]
      calculate(r, opcode & 8 ? 1 : 3, half === L ? other & 0xff : other >> 8)
      r[half] = r[A]
    }
    if (r[L]) r[F] &= ~ZERO
    r[A] = a
  } else if (z === 7) {
    const byte = read(cpu, hl)
    write(cpu, hl, opcode & 8 ? (byte << 4) | (a & 15) : (byte >> 4) | (a << 4))
    r[F] = (r[F] & CARRY) | logicFlags((r[A] = (a & 0xf0) | (opcode & 8 ? byte >> 4 : byte & 15)))
  }
  return false
}

/** After 0xDD. Gives the length of the operand. */
function indexed(cpu: Cpu, opcode: number, operand: number): number {
  const pair = opcode >> 4
  if (opcode === 0x21) {
    cpu.ix = operand
    return 2
  }
  if (opcode >> 6 === 1) {
    const address = cpu.ix + ((operand << 24) >> 24)
    if (opcode >> 3 === 14) write(cpu, address, cpu.registers[opcode & 7])
    else cpu.registers[(opcode >> 3) & 7] = read(cpu, address)
    return 1
  }
  if (opcode === 0xe5) push(cpu, cpu.ix)
  else if (opcode === 0xe1) cpu.ix = pop(cpu)
  else if (opcode === 0xf9) cpu.sp = cpu.ix
  else if ((opcode & 7) === 3) cpu.ix = (cpu.ix + (opcode & 8 ? -1 : 1)) & 0xffff
  else cpu.ix = addWords(cpu.registers, cpu.ix, pair === 2 ? cpu.ix : getPair(cpu, pair))
  return 0
}
