/** The Z80 assemblers. */
import type { Dialect } from '../../export/asm.ts'

/** What pasmo, rasm and sjasmplus all accept. */
const zilog: Dialect = {
  comment: ';',
  hex: '0x',
  directives: { 1: 'db', 2: 'dw' },
  label: (name) => `${name}:`,
  constant: (name, value) => `${name} equ ${value}`,
  // pasmo has no `align`.
  align: (bytes) => `ds (${bytes} - ($ & ${bytes - 1})) & ${bytes - 1}`,
}

/** All is global, and labels are spelled as SDCC spells C's names. */
const sdasz80: Dialect = {
  comment: ';',
  hex: '0x',
  directives: { 1: '.db', 2: '.dw' },
  prefix: '_',
  opening: ['    .area _CODE'],
  label: (name) => `${name}::`,
  constant: (name, value) => `${name} == ${value}`,
  place: (lines, address) => [
    '    .area _CABS (ABS)',
    `    .org 0x${address.toString(16)}`,
    ...lines,
    '    .area _CODE',
  ],
}

export const Z80_DIALECTS = { pasmo: zilog, rasm: zilog, sjasmplus: zilog, sdasz80 }
