/** The program on a disc: it sets the screen up, and draws each frame with the code that exports ship. */
import { assemble, lengthOf, to, type Code } from '../../codegen/6502/code.ts'
import { DATA, MASK } from '../../codegen/6502/routines/parts.ts'
import { MASK_TABLE } from '../../codegen/6502/routines/plot.ts'
import { sliceAt } from '../../export/bin.ts'
import { SCREEN } from '../../runtime/6502/opcodes.ts'
import type { BbcSprite } from '../../runtime/bbc/sprite.ts'
import { geometry, PLANES, screenBase } from '../../runtime/bbc/video.ts'
import { maskTable } from '../../runtime/packed/block.ts'
import { columnsOf, pixelsPerByte } from '../../runtime/packed/pixels.ts'
import type { Point } from '../../runtime/sprite.ts'
import { joinBytes } from '../join.ts'
import { copiesOf, maskOffset, routineOf } from './copies.ts'

/** Where user memory starts beside a disc filing system. */
export const PROGRAM = 0x1900

const [OSWRCH, OSBYTE, OSCLI] = [0xffee, 0xfff4, 0xfff7]
const CLEAR_WINDOW = 12
const WAIT_FOR_SYNC = 19
const FIELDS_LEFT = 0x8f
/** From the vertical sync to the screen's first line, in bands, rounded up. */
const BORDER_BANDS = 6
/** Turns of a DEY loop that last one band: 8 lines of 128 cycles. */
const BAND_DELAY = 205

/** A frame, with the pixel of its top left corner and how long it stays. */
export interface Shot extends Point {
  frame: number
  fields: number
}

export interface Program {
  bytes: Uint8Array
  start: number
}

/** Undefined if it does not fit below the screen. `extent` is the corner that no frame passes. */
export function player(sprite: BbcSprite, inks: number[], shots: Shot[], extent: Point): Program | undefined {
  const { mode, storage } = sprite
  const room = screenBase(mode) - PROGRAM
  const pieces = piecesFor(sprite, shots)
  const bands = Math.ceil(extent.y / 8)
  const textWindow = [28, 0, bands - 1, Math.ceil(extent.x / 8) - 1, 0]
  const table = storage?.mask === 'table' ? maskTable(PLANES[mode], storage.transparentPen) : new Uint8Array()
  const vdu = Uint8Array.from([...screenSetUp(sprite, inks), ...textWindow])
  const { data, offsets } = joinBytes([table, vdu, ...pieces.values()])
  const draws = drawCalls(
    sprite,
    new Map([...pieces.keys()].map((start, i) => [start, PROGRAM + offsets[2 + i]])),
  )

  // oxfmt-ignore
  const script: Code = shots.length === 1 ? [...draws.call(shots[0]), 'stay', ['jmp w', to('stay')]] : [
    'again',
    ...shots.flatMap((shot): Code => [...draws.call(shot), ['lda #n', shot.fields], ['jsr w', to('hold')]]),
    ['jmp w', to('again')],
    'hold', ['sta z', FIELDS_LEFT],
    'field', ['lda #n', WAIT_FOR_SYNC], ['jsr w', OSBYTE], ['dec z', FIELDS_LEFT], ['bne r', to('field')],
    // Changing the frame once the beam has passed it leaves the most time before it is seen.
    ['ldx #n', BORDER_BANDS + bands],
    'band', ['ldy #n', BAND_DELAY], 'pause', ['dey'], ['bne r', to('pause')], ['dex'], ['bne r', to('band')],
    ['lda #n', CLEAR_WINDOW], ['jmp w', OSWRCH],
  ]
  return link(data, [...writeVdu(PROGRAM + offsets[1], vdu.length), ...script, ...draws.routine], room)
}

/** Shows a file called SCREEN. */
export function loader(sprite: BbcSprite, inks: number[]): Program {
  const vdu = Uint8Array.from(screenSetUp(sprite, inks))
  const { data, offsets } = joinBytes([vdu, Buffer.from('LOAD SCREEN\r')])
  const command = PROGRAM + offsets[1]
  // oxfmt-ignore
  const code: Code = [
    ...writeVdu(PROGRAM, vdu.length),
    ['ldx #n', command & 255], ['ldy #n', command >> 8], ['jsr w', OSCLI], 'stay', ['jmp w', to('stay')],
  ]
  return link(data, code, Infinity) as Program
}

function link(data: Uint8Array, code: Code, room: number): Program | undefined {
  if (data.length + lengthOf(code) > room) return undefined
  const start = PROGRAM + data.length
  return { bytes: joinBytes([data, assemble(code, start, { [MASK_TABLE]: PROGRAM }).bytes]).data, start }
}

/** The mode, no cursor, and the palette. */
function screenSetUp({ mode }: BbcSprite, inks: number[]): number[] {
  return [22, mode, 23, 1, 0, 0, 0, 0, 0, 0, 0, 0, ...inks.flatMap((ink, pen) => [19, pen, ink, 0, 0, 0])]
}

function writeVdu(address: number, length: number): Code {
  // oxfmt-ignore
  return [
    // A disc boots with interrupts off, and flashing colors need them.
    ['cli'], ['ldx #n', 0], 'vdu', ['lda w,x', address], ['jsr w', OSWRCH],
    ['inx'], ['txa'], ['cmp #n', length], ['bne r', to('vdu')],
  ]
}

function shiftOf({ mode, preshift }: BbcSprite, { x }: Shot): number {
  return preshift ? x % pixelsPerByte(PLANES[mode]) : 0
}

/** Where the code or the bytes that draw a shot start in the data. */
function startOf(sprite: BbcSprite, shot: Shot): number {
  const shift = shiftOf(sprite, shot)
  const { offset, shifts, entries } = sprite.frames[shot.frame]
  return entries?.[shift][shot.y & 7] ?? shifts?.[shift] ?? offset
}

/** Memory is short, so the shifts, start lines and frames that are never shown stay behind. */
function piecesFor(sprite: BbcSprite, shots: Shot[]): Map<number, Uint8Array> {
  const starts = sprite.frames.flatMap(({ offset, shifts = [offset], entries = [shifts], save = [] }) =>
    [...entries, ...save].flat(),
  )
  const used = new Set(shots.map((shot) => startOf(sprite, shot)))
  const pieces = sliceAt(sprite.data, starts)
  return new Map(starts.flatMap((start, i) => (used.has(start) ? [[start, pieces[i]]] : [])))
}

/** `addresses` has the address in memory of each start in the data. */
function drawCalls(
  sprite: BbcSprite,
  addresses: Map<number, number>,
): { call: (shot: Shot) => Code; routine: Code } {
  const { mode, storage } = sprite
  const { planes, address } = geometry(mode)
  // oxfmt-ignore
  const point = (pointer: number, value: number): Code => [
    ['lda #n', value & 255], ['sta z', pointer], ['lda #n', value >> 8], ['sta z', pointer + 1],
  ]
  return {
    routine: sprite.encoding === 'compiled' ? [] : ['draw', ...routineOf(sprite, copiesOf(sprite)).code],
    call(shot) {
      const offset = addresses.get(startOf(sprite, shot)) as number
      const place = point(
        SCREEN,
        screenBase(mode) + address(Math.floor(shot.x / pixelsPerByte(planes)), shot.y),
      )
      if (sprite.encoding === 'compiled') return [...place, ['jsr w', offset]]
      const { width, height } = sprite.frames[shot.frame]
      const columns = columnsOf(planes, width + shiftOf(sprite, shot))
      const mask =
        storage?.mask === 'separate' ? point(MASK, maskOffset(storage, { offset, columns, height })) : []
      // oxfmt-ignore
      return [
        ...place, ...point(DATA, offset), ...mask,
        ['ldx #n', columns], ['ldy #n', height & 255], ['jsr w', to('draw')],
      ]
    },
  }
}
