/**
 * One hardware palette, shared by every sprite on a screen. A draw claims pens for its colors, and a
 * sprite whose pens are taken is drawn through a translation table, as a loader would do it.
 */
import { SpriteError } from './error.ts'
import { pixelOf } from './pixel.ts'

/** What a sprite with pens adds. */
export interface PenFields {
  /** The pens that its opaque pixels use. */
  readonly pens: readonly number[]
  /** It has a `palette`, or is compiled, so it is never translated. */
  readonly pinned: boolean
  /** The hardware's value for each pen, where the color alone does not tell it. */
  readonly inks?: readonly number[]
  /** The query that a computed palette needs after its name, to see the colors that this import has. */
  readonly cut?: string
}

export interface Claimant extends PenFields {
  readonly name: string
  readonly machine?: string
  readonly palette: readonly number[]
}

export interface Claim {
  /** A hot update replaces a sprite's palette, which ends the claim. */
  palette: readonly number[]
  /** The screen's pen for each of the sprite's. */
  table: number[]
}

/** How a machine writes colors in its palette registers. */
export interface InkFormat {
  ink: (color: number) => number
  color: (ink: number) => number
}

export interface PenBank extends InkFormat {
  /** The palette registers, by pen. */
  inks: Uint8Array | Uint16Array
  /** Pens below this one hold no color. */
  firstPen: number
  claims: Map<Claimant, Claim>
  /** The registers as the bank last left them. Anything else means that the program has taken over. */
  written: string
}

export function createPenBank(inks: Uint8Array | Uint16Array, format: InkFormat, firstPen = 0): PenBank {
  return { ...format, inks, firstPen, claims: new Map(), written: inks.join() }
}

export function isManual(bank: PenBank): boolean {
  return bank.written !== bank.inks.join()
}

/** Writes the pens that `inks` has, which may have gaps. */
export function writeInks(bank: PenBank, inks: readonly number[]): void {
  inks.forEach((ink, pen) => pen < bank.firstPen || (bank.inks[pen] = ink))
  bank.written = bank.inks.join()
}

/** The program's own palette: the bank leaves it alone from now on. */
export function setInks(bank: PenBank, inks: readonly number[]): void {
  writeInks(bank, inks)
  bank.written = ''
  bank.claims.clear()
}

/** The sprite's claim, made now if it has none. Undefined if its colors do not fit. */
export function tryClaim(bank: PenBank, sprite: Claimant): Claim | undefined {
  const { claims, inks } = bank
  const { palette } = sprite
  let claim = claims.get(sprite)
  if (claim?.palette === palette) return claim

  claim = { palette, table: [...inks.keys()] }
  if (!isManual(bank)) {
    const held: number[] = []
    for (const [owner, { palette, table }] of claims) {
      if (owner.palette === palette) for (const pen of owner.pens) held[table[pen]] = inks[table[pen]]
    }
    for (const pen of sprite.pens) {
      const ink = sprite.inks?.[pen] ?? bank.ink(palette[pen])
      let place = held[pen] === ink || sprite.pinned ? pen : held.indexOf(ink)
      if (place < 0) place = pen in held ? inks.findLastIndex((_, other) => !(other in held)) : pen
      if (place < bank.firstPen || (held[place] ??= ink) !== ink) return undefined
      claim.table[pen] = place
    }
    writeInks(bank, held)
  }
  claims.set(sprite, claim)
  return claim
}

export function refuseClaim(bank: PenBank, sprite: Claimant): never {
  const holders = [...bank.claims.keys()]
  const files = [...holders, sprite].filter(({ machine }) => machine).map(({ name, cut = '' }) => name + cut)
  throw new SpriteError(
    `${sprite.name} needs pens held by ${holders.map(({ name }) => name).join()}. ${sharePaletteAdvice(sprite.machine, files)}`,
  )
}

/** The cure for sprites whose palettes clash. The Plus can need it twice, so the name is the machine's. */
export function sharePaletteAdvice(machine: string | undefined, files: string[]): string {
  return `Remove any palette= and add to retro-sprite.config.json:
"palettes": { "${machine}": { "from": ${JSON.stringify(files)} } },
"defaults": { "${machine}": { "palette": "${machine}" } }`
}

/** What each pen shows now. */
export function penPixels({ inks, color }: PenBank): number[] {
  return [...inks].map((ink) => pixelOf(color(ink)))
}
