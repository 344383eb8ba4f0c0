/** The state of a Z80, and its arithmetic. Of the flags, H, N and the two undocumented ones stay clear. */
export interface Cpu {
  /** By their codes: B, C, D, E, H, L, then F where (hl) would be, and A. The shadow set follows. */
  registers: Uint8Array
  sp: number
  ix: number
  /** The address space, as four banks of 16 KB. A shorter array stands for the start of one. */
  banks: Uint8Array[]
}

export const B = 0
export const C = 1
export const D = 2
export const E = 3
export const H = 4
export const L = 5
export const F = 6
export const A = 7

export const CARRY = 1
export const PARITY = 4
export const ZERO = 0x40
export const SIGN = 0x80

export function createCpu(memory: Uint8Array = new Uint8Array(0x10000)): Cpu {
  const banks = [0, 1, 2, 3].map((bank) => memory.subarray(bank << 14, (bank + 1) << 14))
  return { registers: new Uint8Array(16), sp: 0, ix: 0, banks }
}

/** `high` is B, D or H. */
export function setPair(registers: Uint8Array, high: number, value: number): void {
  registers[high] = value >> 8
  registers[high + 1] = value
}

export function signAndZero(byte: number): number {
  return byte & 0xff ? byte & SIGN : ZERO
}

export function logicFlags(byte: number): number {
  return signAndZero(byte) | (((0x9669 >> ((byte ^ (byte >> 4)) & 15)) & 1) << 2)
}

/** By `operation`: add, adc, sub, sbc, and, xor, or, cp. */
export function calculate(registers: Uint8Array, operation: number, operand: number): void {
  const a = registers[A]
  if (operation > 3 && operation < 7) {
    const result = operation === 4 ? a & operand : operation === 5 ? a ^ operand : a | operand
    registers[F] = logicFlags((registers[A] = result))
    return
  }
  const carry = operation < 4 ? operation & registers[F] & CARRY : 0
  const result = operation < 2 ? a + operand + carry : a - operand - carry
  const overflow = (operation < 2 ? ~(a ^ operand) : a ^ operand) & (a ^ result) & 0x80
  registers[F] = signAndZero(result) | (overflow >> 5) | ((result >> 8) & CARRY)
  if (operation < 7) registers[A] = result
}

/** By `operation`: rlc, rrc, rl, rr, sla, sra, -, srl. Bit 8 of the result is the new carry. */
export function shift(operation: number, byte: number, carry: number): number {
  if (operation & 1) {
    const entering = operation === 1 ? byte & 1 : operation === 3 ? carry : operation === 5 ? byte >> 7 : 0
    return (byte >> 1) | (entering << 7) | ((byte & 1) << 8)
  }
  return (byte << 1) | (operation === 0 ? byte >> 7 : operation === 2 ? carry : 0)
}

/** By `condition`: nz, z, nc, c, po, pe, p, m. */
export function holds(condition: number, flags: number): boolean {
  return ((flags >> ((0x7206 >> ((condition >> 1) * 4)) & 7)) & 1) === (condition & 1)
}
