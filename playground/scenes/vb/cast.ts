/** The sprites that move, each scaled and parted by its depth. */
import { addSprite, cameraOf, project } from 'unplugin-retro-sprite/runtime/vb'
import type { Engine, EngineSprite, Vector3D } from 'unplugin-retro-sprite/runtime/vb'
import { blast, bolt, drone, shadow, ship } from './sprites.ts'
import { GROUND, MAX_BLASTS, MAX_BOLTS, type World } from './world.ts'

export function addCast(engine: Engine, world: World): () => void {
  const camera = cameraOf(engine)
  const hull = addSprite(engine, ship)
  hull.play('burn')
  // Palette 1 makes its red black, and showing on every other frame lets the ground through.
  const shade = addSprite(engine, shadow, { palette: 1, transparency: 'odd', displacement: { z: 5000 } })
  // They share one CharSet, so starting one starts them all.
  const drones = world.drones.map(() => addSprite(engine, drone))
  drones[0].play('spin')
  // OBJs have four worlds between them, so these keep together in depth.
  const bolts = Array.from({ length: MAX_BOLTS }, () => addSprite(engine, bolt))
  const blasts = new Map<Vector3D, EngineSprite>()

  function place(sprite: Omit<EngineSprite, 'play'>, at: Vector3D | undefined, size = 1): void {
    const seen = at && project(camera, at)
    sprite.hidden = !seen
    if (seen) Object.assign(sprite, seen, { z: at.z, scale: seen.scale * size })
  }

  return () => {
    place(hull, world.ship, 1.2)
    hull.rotation = world.ship.drift * 0.13
    place(shade, { ...world.ship, y: GROUND })
    drones.forEach((sprite, i) => place(sprite, world.drones[i], 1.7))
    bolts.forEach((sprite, i) => {
      place(sprite, world.bolts.at(i))
      sprite.frame = sprite.z < 150 ? 'near' : sprite.z < 400 ? 'mid' : 'far'
      sprite.z = 1
    })

    // Each blast takes its own CHARs, and gives them back.
    const burning: Vector3D[] = world.blasts.slice(-MAX_BLASTS)
    for (const [at, sprite] of blasts) if (!burning.includes(at) && blasts.delete(at)) sprite.remove()
    for (const at of burning) {
      const sprite =
        blasts.get(at) ?? addSprite(engine, blast, { recyclable: true, flip: at.x < 0 ? 'x' : 'none' })
      if (!blasts.has(at)) sprite.play('burst')
      blasts.set(at, sprite)
      place(sprite, at, 2.6)
    }
  }
}
