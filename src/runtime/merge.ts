/** Fitting the colors of a frame into a bank's pens: which of them merge, and which pen each gets. */
import { remember } from './remember.ts'
import type { PenUser } from './claims.ts'
import { writeInks, type PenBank } from './pens.ts'

/** One color of one user. */
export interface PenUse {
  user: PenUser
  ownPen: number
  /** The ink that it wants, and the one that it has after merging. */
  ink: number
  shown: number
  /** The screen's pen. The sprite that is being drawn has none yet. */
  pen?: number
}

const BACKGROUND_WEIGHT = 100
/** Later sprites are in front, so their colors count for more. */
const NEWCOMER_WEIGHT = 2
/** Added to each channel before hues are compared, since the hue of a dark color hardly shows. */
const HAZE = 64

function shownInks(uses: PenUse[]): Set<number> {
  return new Set(uses.map(({ shown }) => shown))
}

/** Compiled code has its pen numbers built in. */
function isFixed({ user }: PenUse): boolean {
  return user.encoding === 'compiled'
}

/** How many more pens these uses need than there are. Compiled code may need one ink in two pens. */
export function pensShort(bank: PenBank, uses: PenUse[]): number {
  const fixed = uses.filter(isFixed)
  const repeats = new Set(fixed.map(({ ownPen }) => ownPen)).size - shownInks(fixed).size
  return shownInks(uses).size + repeats - (bank.inks.length - bank.firstPen)
}

/**
 * Replaces the ink that is least missed with another of this frame's, and again until they fit. Remembered
 * uses follow it, or two sprites that take turns would pull a pen back and forth.
 */
export function mergeClosest(bank: PenBank, inFrame: PenUse[], remembered: PenUse[]): void {
  const fixedInks = shownInks(inFrame.filter(isFixed))
  // A merge changes only the ink that it ends in, so the losses of the others are worked out once.
  const lossesByInk = new Map<number, number[]>()
  while (pensShort(bank, inFrame) > 0) {
    const inks = shownInks(inFrame)
    let best = { loss: Infinity, from: 0, to: 0 }
    for (const from of inks) {
      if (fixedInks.has(from)) continue
      const losses = remember(lossesByInk, from, () => lossesOf(bank, remembered, from, inks))
      for (const to of inks) {
        if (to !== from && losses[to] < best.loss) best = { loss: losses[to], from, to }
      }
    }
    for (const use of remembered) {
      if (use.shown === best.from) use.shown = best.to
    }
    lossesByInk.delete(best.to)
  }
}

/** By ink, how much worse the uses that show `from` would look in it. */
function lossesOf({ color }: PenBank, uses: PenUse[], from: number, inks: Set<number>): number[] {
  const moved = uses.filter(({ shown }) => shown === from)
  const errorIn = (shown: number): number =>
    moved.reduce((sum, use) => sum + weightOf(use) * colorDistance(color(use.ink), shown), 0)
  const errorNow = errorIn(color(from))
  const losses: number[] = []
  for (const to of inks) losses[to] = errorIn(color(to)) - errorNow
  return losses
}

/** Each sprite has one vote, split among its colors, so a small one keeps its hue beside a colorful field. */
function weightOf({ user, pen }: PenUse): number {
  if (user.role === 'background') return BACKGROUND_WEIGHT
  return (pen === undefined ? NEWCOMER_WEIGHT : 1) / user.pens.length
}

/** The difference in each channel, plus that in hue: red is nearer to dark red than to orange. */
function colorDistance(one: number, other: number): number {
  const onePeak = peakOf(one)
  const otherPeak = peakOf(other)
  let sum = 0
  for (let shift = 16; shift >= 0; shift -= 8) {
    const light = (channelOf(one, shift) - channelOf(other, shift)) / 255
    const hue = channelOf(one, shift) / onePeak - channelOf(other, shift) / otherPeak
    sum = sum + light * light + hue * hue
  }
  return sum
}

function channelOf(color: number, shift: number): number {
  return ((color >> shift) & 0xff) + HAZE
}

function peakOf(color: number): number {
  return Math.max(channelOf(color, 16), channelOf(color, 8), channelOf(color, 0))
}

export function nearestPen({ plainInks, firstPen, color }: PenBank, ink: number): number {
  const distances = plainInks.map((other, pen) =>
    pen < firstPen ? Infinity : colorDistance(color(ink), color(other)),
  )
  return distances.indexOf(Math.min(...distances))
}

/** Gives a newcomer the pens that have its inks already, if there are such for all. Most sprites need no more. */
export function sharePens({ dealt }: PenBank, uses: PenUse[]): boolean {
  const pens = uses.map(({ user, ownPen, shown }) => {
    if (dealt[ownPen] === shown) return ownPen
    return user.pinned ? -1 : dealt.indexOf(shown)
  })
  if (pens.includes(-1)) return false
  for (const [n, use] of uses.entries()) use.pen = pens[n]
  return true
}

/** Gives each use a pen and sets the registers. If that moves pens, it repaints memory and returns true. */
export function dealPens(bank: PenBank, uses: PenUse[]): boolean {
  const inks: number[] = []
  const isFree = (pen: number): boolean => !(pen in inks)
  let sparePens = -pensShort(bank, uses)

  function choosePen(use: PenUse): number {
    const { user, shown, pen: wish = use.ownPen } = use
    if (isFixed(use) || inks[wish] === shown) return wish
    if (!inks.includes(shown)) {
      // Sprites number their pens from the bottom, so the highest is the least likely to be missed.
      return isFree(wish) ? wish : bank.inks.findLastIndex((_, pen) => isFree(pen))
    }
    // Sharing a pen that has the ink already leaves the most pens free.
    const prefersOwnPen = user.pinned || use.pen !== undefined
    if (!prefersOwnPen || !isFree(wish) || sparePens === 0) return inks.indexOf(shown)
    sparePens--
    return wish
  }

  // Pixels of one pen cannot be told apart, so they all move together.
  const moves: number[] = []
  for (const use of uses.toSorted((a, b) => rankOf(b) - rankOf(a))) {
    if (use.pen !== undefined) moves[use.pen] ??= choosePen(use)
    use.pen = use.pen === undefined ? choosePen(use) : moves[use.pen]
    inks[use.pen] = use.shown
  }
  writeInks(bank, inks)
  bank.dealt = inks

  const hasMoved = moves.some((to, from) => to !== from)
  if (hasMoved) bank.repaint?.(moves)
  return hasMoved
}

/** Compiled sprites choose first, then those with a palette. Among equals, the earlier draw does. */
function rankOf(use: PenUse): number {
  if (isFixed(use)) return 2
  return use.user.pinned ? 1 : 0
}
