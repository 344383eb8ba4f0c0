/** The designs of a game: their numbers and their tables. */
import type { Subject } from '../../../core/contract.ts'
import { to, type Reference } from '../../../cpu/6502/assemble.ts'
import type { BbcSprite } from '../../../runtime/bbc/sprite.ts'
import { LARGE_EXPLOSION, SMALL_EXPLOSION } from '../../../runtime/bbc/system/collide.ts'
import { bytesWide, COLUMNS, PIXELS_PER_BYTE } from '../../../runtime/bbc/system/state.ts'
import { HALF_LINES } from '../../../runtime/bbc/video.ts'
import { SpriteError } from '../../../runtime/error.ts'
import { isCompiled } from '../../software/export/routines.ts'
import { storeDesigns, type GameDesign } from './design-bytes.ts'
import { tablePiece, type MemoryPiece } from './link.ts'
import {
  DESIGN_DEFENSE,
  DESIGN_HEIGHT,
  DESIGN_IMAGE,
  DESIGN_MASK,
  DESIGN_MOVE,
  DESIGN_WIDTH,
} from './memory.ts'
import type { DesignSetting, SystemOptions } from './options.ts'
import { checkDesignCount } from './stored-design.ts'

export function designsOf(subjects: Pick<Subject<BbcSprite>, 'title' | 'sprite'>[]): GameDesign[] {
  const designs = subjects.flatMap(({ title, sprite }) =>
    sprite.frames.map((_, frame) => ({ title, sprite, frame })),
  )
  checkDesignCount(designs.length)
  designs.forEach(checkDrawable)
  return designs
}

function checkDrawable({ sprite, frame }: GameDesign): void {
  const { width, height } = sprite.frames[frame]
  const screenWidth = COLUMNS * PIXELS_PER_BYTE
  if (width > screenWidth || height > HALF_LINES) {
    throw new SpriteError(
      `${sprite.name} has a frame of ${width}x${height} pixels, and the sprite system's screen has ${screenWidth}x${HALF_LINES}. Cut it with frame= or crop=.`,
    )
  }
  if (isCompiled(sprite) && sprite.lineAlign > 1)
    throw new SpriteError(`the sprite system draws ${sprite.name} on any line. Remove lineAlign.`)
}

/** The ASNs that a number, a range or a sprite's name stands for. */
export function findDesigns(designs: GameDesign[], text: string): number[] {
  const asns = designs.map((_, i) => i + 1)
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? []
  const found = first
    ? asns.filter((asn) => asn >= Number(first) && asn <= Number(last))
    : asns.filter((asn) => designs[asn - 1].title.toLowerCase() === text.toLowerCase())
  if (found.length > 0 && !(Number(last) > designs.length)) return found
  const titles = new Set(designs.map(({ title }) => title))
  throw new SpriteError(
    `there is no design ${text}. Use an ASN from 1 to ${designs.length}, or one of: ${[...titles].join(', ')}.`,
  )
}

/** The tables by ASN, and the bytes that they point at. */
export function designPieces(designs: GameDesign[], options: SystemOptions): MemoryPiece[] {
  const { pieces, labels } = storeDesigns(designs)
  const frames = designs.map(({ sprite, frame }) => sprite.frames[frame])

  const defenses = assign(designs, options.defense, 1)
  const moves: (string | undefined)[] = assign(designs, options.move, undefined)
  // Where a game has no explosions, what is destroyed must still give up its slot.
  for (const asn of [SMALL_EXPLOSION, LARGE_EXPLOSION]) if (asn > designs.length) moves[asn - 1] = 'vanish'

  return [
    tablePiece(DESIGN_DEFENSE.value, 'The defense that each design starts with.', [0, ...defenses]),
    ...addressTables(DESIGN_MOVE.value, 'movement routine', moves),
    tablePiece(DESIGN_WIDTH.value, 'The width of each design, in bytes.', [0, ...frames.map(bytesWide)]),
    tablePiece(DESIGN_HEIGHT.value, 'The height of each design.', [0, ...frames.map(({ height }) => height)]),
    ...addressTables(
      DESIGN_IMAGE.value,
      'image',
      labels.map(({ image }) => image),
    ),
    ...addressTables(
      DESIGN_MASK.value,
      'mask',
      labels.map(({ mask }) => mask),
    ),
    ...pieces,
  ]
}

/** A value for each design. A later assignment wins. */
function assign<Value>(
  designs: GameDesign[],
  assignments: DesignSetting<Value>[] | undefined,
  otherwise: Value,
): Value[] {
  const values = designs.map(() => otherwise)
  for (const { designs: text, value } of assignments ?? []) {
    for (const asn of findDesigns(designs, text)) values[asn - 1] = value
  }
  return values
}

/** A design with no label has the address 0. */
function addressTables(table: number, what: string, labels: (string | undefined)[]): MemoryPiece[] {
  return (['low', 'high'] as const).map((half, page) => {
    const bytes = Array.from(labels, (label): Reference | number => (label ? { ...to(label), half } : 0))
    const address = table + 256 * page
    return tablePiece(address, `The ${half} byte of the address of the ${what} of each design.`, [
      0,
      ...bytes,
    ])
  })
}
