import {
  bytesWide,
  designOf,
  FIRST_ENEMY,
  FIRST_PLAYER,
  frameOf,
  SLOTS,
  type Cast,
  type LiveSprite,
} from './state.ts'

export const SMALL_EXPLOSION = 6
export const LARGE_EXPLOSION = 7

/**
 * Tests the player's sprites against the enemies, as rectangles. Each overlap costs both sides one
 * defense, and a sprite left with none explodes. `onHit` sees the pair between those two steps.
 */
export function collide(cast: Cast, onHit?: (player: LiveSprite, enemy: LiveSprite) => void): void {
  const { sprites } = cast
  for (let isn = FIRST_PLAYER; isn < FIRST_ENEMY; isn++) {
    const player = sprites[isn]
    if (!isSolid(player)) continue
    const own = frameOf(designOf(cast, player.asn))
    const right = player.x + bytesWide(own)
    const bottom = player.y + own.height
    for (let other = FIRST_ENEMY; other < SLOTS; other++) {
      const enemy = sprites[other]
      if (enemy.x >= right || enemy.y >= bottom || !isSolid(enemy)) continue
      const frame = frameOf(designOf(cast, enemy.asn))
      if (player.y >= enemy.y + frame.height || player.x >= enemy.x + bytesWide(frame)) continue
      player.defense--
      enemy.defense--
      onHit?.(player, enemy)
      explodeIfSpent(cast, player)
      explodeIfSpent(cast, enemy)
      if (!isSolid(player)) break
    }
  }
}

function isSolid({ asn, defense }: LiveSprite): boolean {
  return asn !== 0 && defense > 0
}

function explodeIfSpent(cast: Cast, sprite: LiveSprite): void {
  if (!sprite.asn || sprite.defense > 0) return
  const design = designOf(cast, sprite.asn)
  sprite.counter = 0
  if (design.explosion !== undefined) {
    sprite.asn = design.explosion
    return
  }
  const own = frameOf(design)
  const small = frameOf(designOf(cast, SMALL_EXPLOSION))
  const fits = bytesWide(own) <= bytesWide(small) && own.height <= small.height
  sprite.asn = fits ? SMALL_EXPLOSION : LARGE_EXPLOSION
}
