/**
 * A draw claims pens for its colors until the screen is cleared. A sprite whose own pens are taken is
 * drawn through a translation table, as a loader would do it. Claims from a crowded frame are remembered,
 * so that their colors are merged in the same way when they come again.
 */
import { SpriteError } from './error.ts'
import { dealPens, mergeClosest, nearestPen, pensShort, sharePens, type PenUse } from './merge.ts'
import type { DrawOptions } from './options.ts'
import { PALETTE_ADVICE, readRegisters, type PenBank, type PenFields } from './pens.ts'

/** What needs pens on a screen: a sprite, or one color. */
export interface PenUser extends Partial<PenFields> {
  readonly name: string
  readonly pens: readonly number[]
  readonly palette?: readonly number[]
  readonly encoding?: string
  /** By pen, the inks that this draw has in place of the sprite's. */
  readonly newInks?: Readonly<Record<number, number | undefined>>
  /** A background outweighs all sprites. A screen that was never cleared is blank, which gives way to them. */
  readonly role?: 'solid' | 'background' | 'blank'
}

export interface Claim {
  user: PenUser
  /** The user's palette when the claim was made. A hot update replaces it, which ends the claim. */
  palette?: readonly number[]
  /** The bank's frame in which it was made. */
  frame: number
  uses: PenUse[]
  /** The screen's pen for each of the user's. */
  table: number[]
  /** The table as text, by which to cache what was made through it. */
  tableKey: string
}

/** Ten seconds: an enemy is usually back sooner, and a scene that has thinned out then gets its colors back. */
const REMEMBERED_FRAMES = 600
/** Each merge weighs them all, and a scene whose colors change in every frame would gather thousands. */
const REMEMBERED_CLAIMS = 128

type SpriteWithPens = PenUser & { readonly palette: readonly number[] }

export function claimSprite(bank: PenBank, sprite: SpriteWithPens, { solid, swap }: DrawOptions = {}): Claim {
  if (solid !== undefined) return claimColor(bank, solid, sprite.name)
  if (swap) return claimSwapped(bank, sprite, swap)
  return liveClaim(bank, sprite) ?? addClaim(bank, sprite, sprite)
}

function claimSwapped(bank: PenBank, sprite: SpriteWithPens, swap: ReadonlyMap<number, number>): Claim {
  const newInks = sprite.palette.map((color) =>
    swap.has(color) ? bank.ink(swap.get(color) ?? 0) : undefined,
  )
  const key = [sprite.name, sprite.pens, sprite.palette, newInks].join(' ')
  return liveClaim(bank, key) ?? addClaim(bank, key, { ...sprite, pinned: false, newInks })
}

/** A claim whose table turns every pen into this color's. */
export function claimColor(
  bank: PenBank,
  color: number,
  name: string,
  role: PenUser['role'] = 'solid',
): Claim {
  const ink = bank.ink(color)
  const key = role === 'solid' ? ink : role + ink
  const pen = bank.firstPen
  return liveClaim(bank, key) ?? addClaim(bank, key, { name, role, pens: [pen], newInks: { [pen]: ink } })
}

/** Ends the frame, and frees the pens of all but the `kept` users. */
export function releasePens(bank: PenBank, kept: readonly unknown[] = []): void {
  const wasMerged = usesOf(liveClaims(bank)).some(({ ink, shown }) => ink !== shown)
  const wantedInks = new Set(usesOf([...bank.claims.values()]).map(({ ink }) => ink))
  const allFit = wantedInks.size <= bank.inks.length - bank.firstPen
  for (const [key, claim] of bank.claims) {
    const age = bank.frame - claim.frame
    const isOutdated =
      age === 0 ? !wasMerged : age > REMEMBERED_FRAMES || bank.claims.size > REMEMBERED_CLAIMS
    if (age === 0 && kept.includes(key)) claim.frame++
    else if (allFit || isOutdated) bank.claims.delete(key)
  }
  bank.dealt = []
  bank.frame++
}

function isLive(bank: PenBank, { frame, palette, user }: Claim): boolean {
  return frame === bank.frame && palette === user.palette
}

/** The claim that was made under this key in this frame. A plain draw's key is its sprite. */
export function liveClaim(bank: PenBank, key: unknown): Claim | undefined {
  const claim = bank.claims.get(key)
  return claim && isLive(bank, claim) ? claim : undefined
}

function liveClaims(bank: PenBank): Claim[] {
  return [...bank.claims.values()].filter((claim) => isLive(bank, claim))
}

function usesOf(claims: Claim[]): PenUse[] {
  // `flatMap` takes ten times as long, and a crowded scene remembers many claims.
  const uses: PenUse[] = []
  for (const claim of claims) uses.push(...claim.uses)
  return uses
}

function addClaim(bank: PenBank, key: unknown, user: PenUser): Claim {
  const { palette, newInks } = user
  const earlier = bank.claims.get(key)
  const uses = user.pens.map((ownPen, n): PenUse => {
    const ink = newInks?.[ownPen] ?? user.inks?.[ownPen] ?? bank.ink(palette?.[ownPen] ?? 0)
    const remembered = earlier?.palette === palette ? earlier?.uses[n] : undefined
    return { user, ownPen, ink, shown: remembered?.shown ?? ink }
  })
  const claim: Claim = { user, palette, frame: bank.frame, uses, table: [], tableKey: '' }

  readRegisters(bank)
  if (bank.isManual) {
    for (const use of uses) {
      use.pen = newInks?.[use.ownPen] === undefined ? use.ownPen : nearestPen(bank, use.ink)
    }
  } else if (!sharePens(bank, uses)) {
    const hasMoved = dealPens(bank, makeRoom(bank, claim))
    if (hasMoved) for (const other of liveClaims(bank)) setTable(bank, other)
  }
  setTable(bank, claim)
  bank.claims.set(key, claim)
  return claim
}

/** Merges colors until a new claim fits beside the others, and gives the uses of them all. */
function makeRoom(bank: PenBank, claim: Claim): PenUse[] {
  const { user } = claim
  const usesInFrame = (): PenUse[] => usesOf([...liveClaims(bank), claim])
  const wantsPenZero = user.pinned && user.pens.includes(0)
  if (wantsPenZero || pensShort(bank, usesInFrame()) > 0) bank.claims.delete(`blank${bank.ink(0)}`)

  const uses = usesInFrame()
  for (const use of user.pinned ? claim.uses : []) {
    const rival = uses.find((other) => other.pen === use.ownPen && cannotMove(bank, other.user, user))
    if (!rival || rival.shown === use.shown) continue
    reportClash(bank, user)
    use.shown = rival.shown
  }
  if (pensShort(bank, uses) > 0) {
    reportClash(bank, user)
    const remembered = [...bank.claims.values()].filter((other) => other.user !== user)
    mergeClosest(bank, uses, usesOf([...remembered, claim]))
  }
  return uses
}

/** Two compiled sprites must share a pen that both use. On a strict screen, only the background moves. */
function cannotMove({ policy }: PenBank, holder: PenUser, newcomer: PenUser): boolean {
  if (policy.strict) return holder.role !== 'background'
  return holder.encoding === 'compiled' && newcomer.encoding === 'compiled'
}

function reportClash(bank: PenBank, { name }: PenUser): void {
  const { policy } = bank
  if (policy.hasWarned) return
  const holders = new Set(liveClaims(bank).map(({ user }) => user.name))
  const clash = `${name} needs pens held by ${[...holders].join(', ')}`
  if (policy.strict) throw new SpriteError(`${clash}. ${PALETTE_ADVICE}`)
  console.warn(`${clash}, so the closest colors are merged. ${PALETTE_ADVICE}`)
  policy.hasWarned = true
}

function setTable(bank: PenBank, claim: Claim): void {
  const table = [...bank.inks.keys()]
  for (const { ownPen, pen = ownPen } of claim.uses) {
    if (claim.user.role) table.fill(pen, ownPen)
    else table[ownPen] = pen
  }
  claim.table = table
  claim.tableKey = table.join()
}
