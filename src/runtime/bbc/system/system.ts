import { createDualScreen } from '../dual.ts'
import { clearSprites } from './introduce.ts'
import { resetScore } from './score.ts'
import { createCast, type Cast, type Scenery, type System } from './state.ts'

/** All the tables, and a dual screen. */
export function createSystem({
  designs = {},
  background,
}: Partial<Pick<Cast & Scenery, 'designs' | 'background'>> = {}): System {
  return {
    ...createCast(designs),
    background,
    scroll: 0,
    score: new Uint8Array(4),
    screen: createDualScreen(),
  }
}

/** Back to the start: no sprites, no score, both halves black. Designs and schedules stay as they are. */
export function resetSystem(system: System): void {
  const { screen } = system
  clearSprites(system)
  resetScore(system)
  system.scroll = 0
  for (const half of [1, 0] as const) {
    screen.drawing = half
    screen.clear()
  }
  screen.showing = 1
}
