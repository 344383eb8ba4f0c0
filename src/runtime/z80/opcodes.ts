/**
 * The Z80's instructions, timed as on the CPC, in NOPs of one microsecond. The gate array delays memory
 * accesses, so these are not always T-states over four.
 *
 * In a mnemonic, `n` is a byte, `nn` a word, `e` after `jr` or `djnz` a relative target and `+d` an offset.
 * Left out: IY, most uses of (ix+d), `daa`, block searches, block I/O and undocumented instructions.
 */
export interface Instruction {
  mnemonic: string
  /** With its prefix, if any, in the high byte. */
  opcode: number
  size: number
  /** When it does not branch or repeat. */
  nops: number
  nopsTaken: number
}

/** In the order of their codes. */
export const REGISTERS = ['b', 'c', 'd', 'e', 'h', 'l', '(hl)', 'a']
export const PAIRS = ['bc', 'de', 'hl', 'sp']
const CONDITIONS = ['nz', 'z', 'nc', 'c', 'po', 'pe', 'p', 'm']
const ARITHMETIC = ['add a,', 'adc a,', 'sub ', 'sbc a,', 'and ', 'xor ', 'or ', 'cp ']
const SHIFTS = ['rlc', 'rrc', 'rl', 'rr', 'sla', 'sra', '', 'srl']

/** Those that follow no rule: a mnemonic, an opcode, NOPs, and NOPs when taken. */
// oxfmt-ignore
const SINGLES: [string, number, number, number?][] = [
  ['nop', 0x00, 1], ['halt', 0x76, 1], ['di', 0xf3, 1], ['ei', 0xfb, 1], ['im 1', 0xed56, 2],
  ['ld (bc),a', 0x02, 2], ['ld (de),a', 0x12, 2], ['ld (nn),hl', 0x22, 5], ['ld (nn),a', 0x32, 4],
  ['ld a,(bc)', 0x0a, 2], ['ld a,(de)', 0x1a, 2], ['ld hl,(nn)', 0x2a, 5], ['ld a,(nn)', 0x3a, 4],
  ['rlca', 0x07, 1], ['rrca', 0x0f, 1], ['rla', 0x17, 1], ['rra', 0x1f, 1],
  ['cpl', 0x2f, 1], ['scf', 0x37, 1], ['ccf', 0x3f, 1], ['neg', 0xed44, 2],
  ["ex af,af'", 0x08, 1], ['exx', 0xd9, 1], ['ex de,hl', 0xeb, 1], ['ex (sp),hl', 0xe3, 6],
  ['djnz e', 0x10, 3, 4], ['jr e', 0x18, 3], ['jp nn', 0xc3, 3], ['jp (hl)', 0xe9, 1],
  ['call nn', 0xcd, 5], ['ret', 0xc9, 3], ['ld sp,hl', 0xf9, 2],
  ['ldi', 0xeda0, 5], ['ldd', 0xeda8, 5], ['ldir', 0xedb0, 5, 6], ['lddr', 0xedb8, 5, 6],
  ['rrd', 0xed67, 5], ['rld', 0xed6f, 5], ['out (n),a', 0xd3, 3], ['in a,(n)', 0xdb, 3],
  ['push ix', 0xdde5, 5], ['pop ix', 0xdde1, 4], ['ld ix,nn', 0xdd21, 4], ['ld sp,ix', 0xddf9, 3],
  ['inc ix', 0xdd23, 3], ['dec ix', 0xdd2b, 3], ['jp (ix)', 0xdde9, 2],
]

export function listInstructions(): Instruction[] {
  const table: Instruction[] = []
  const add = (mnemonic: string, opcode: number, nops: number, nopsTaken = nops): void => {
    const operand = /\bnn\b/.test(mnemonic) ? 2 : /\bn\b|\+d|^(jr|djnz)/.test(mnemonic) ? 1 : 0
    table.push({ mnemonic, opcode, size: (opcode > 0xff ? 2 : 1) + operand, nops, nopsTaken })
  }
  for (const single of SINGLES) add(...single)

  REGISTERS.forEach((r, code) => {
    const memory = code === 6 ? 1 : 0
    const middle = code << 3
    add(`inc ${r}`, 0x04 | middle, 1 + 2 * memory)
    add(`dec ${r}`, 0x05 | middle, 1 + 2 * memory)
    add(`ld ${r},n`, 0x06 | middle, 2 + memory)
    add(`${ARITHMETIC[code]}n`, 0xc6 | middle, 2)
    add(`jp ${CONDITIONS[code]},nn`, 0xc2 | middle, 3)
    add(`call ${CONDITIONS[code]},nn`, 0xc4 | middle, 3, 5)
    add(`ret ${CONDITIONS[code]}`, 0xc0 | middle, 2, 4)
    if (code < 4) add(`jr ${CONDITIONS[code]},e`, 0x20 | middle, 2, 3)
    if (!memory) {
      add(`in ${r},(c)`, 0xed40 | middle, 4)
      add(`out (c),${r}`, 0xed41 | middle, 4)
      add(`ld ${r},(ix+d)`, 0xdd46 | middle, 5)
      add(`ld (ix+d),${r}`, 0xdd70 | code, 5)
    }
    for (let other = 0; other < 8; other++) {
      const low = (other << 3) | code
      if (low !== 0x36) add(`ld ${REGISTERS[other]},${r}`, 0x40 | low, other === 6 ? 2 : 1 + memory)
      if (SHIFTS[other]) add(`${SHIFTS[other]} ${r}`, 0xcb00 | low, 2 + 2 * memory)
      add(ARITHMETIC[other] + r, 0x80 | low, 1 + memory)
      add(`bit ${other},${r}`, 0xcb40 | low, 2 + memory)
      add(`res ${other},${r}`, 0xcb80 | low, 2 + 2 * memory)
      add(`set ${other},${r}`, 0xcbc0 | low, 2 + 2 * memory)
    }
  })

  PAIRS.forEach((pair, code) => {
    const middle = code << 4
    add(`ld ${pair},nn`, 0x01 | middle, 3)
    add(`inc ${pair}`, 0x03 | middle, 2)
    add(`dec ${pair}`, 0x0b | middle, 2)
    add(`add hl,${pair}`, 0x09 | middle, 3)
    add(`add ix,${pair.replace('hl', 'ix')}`, 0xdd09 | middle, 4)
    add(`sbc hl,${pair}`, 0xed42 | middle, 4)
    add(`adc hl,${pair}`, 0xed4a | middle, 4)
    add(`pop ${pair.replace('sp', 'af')}`, 0xc1 | middle, 3)
    add(`push ${pair.replace('sp', 'af')}`, 0xc5 | middle, 4)
    if (pair === 'hl') return
    add(`ld (nn),${pair}`, 0xed43 | middle, 6)
    add(`ld ${pair},(nn)`, 0xed4b | middle, 6)
  })
  return table
}
