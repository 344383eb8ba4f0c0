import { refuseClaim, tryClaim, type Claim, type Claimant } from '../pens.ts'
import { byteTable } from './pixels.ts'
import type { Surface } from './surface.ts'

/** Claims a software sprite's pens. If only the background is in the way, it moves to another pen. */
export function claimOnSurface(surface: Surface, sprite: Claimant): Claim {
  return tryClaim(surface.bank, sprite) ?? claimOverPaper(surface, sprite)
}

function claimOverPaper(surface: Surface, sprite: Claimant): Claim {
  const { bank, paper, planes, memory } = surface
  const before = paper && bank.claims.get(paper)
  if (!paper || !before) return refuseClaim(bank, sprite)

  const inks = bank.inks.slice()
  bank.claims.delete(paper)
  const claim = tryClaim(bank, sprite)
  const after = claim && paper.promised && tryClaim(bank, paper)
  if (!claim || (!after && paper.promised === 'asked')) {
    bank.inks.set(inks)
    bank.written = inks.join()
    bank.claims.delete(sprite)
    bank.claims.set(paper, before)
    return refuseClaim(bank, sprite)
  }
  if (after) {
    const repainted = byteTable(planes, (pen) => (pen === before.table[0] ? after.table[0] : pen))
    for (let at = 0; at < memory.length; at++) memory[at] = repainted[memory[at]]
  }
  return claim
}
