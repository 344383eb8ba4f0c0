import { present } from 'unplugin-retro-sprite/runtime'
import { createScreen, SCREEN_INKS, SLOTS, SPRITE_INKS } from 'unplugin-retro-sprite/runtime/cpcplus'
import type { Scene } from '../../shell/scene.ts'
import { drawCast, FRAME_TIME } from './cast.ts'
import { inkColors, regions, spritesShown } from './hardware.ts'
import { drawScenery, drawShots, drawStatus } from './scenery.ts'
import { advance, ANGLER_HEALTH, autopilot, createWorld } from './world.ts'

const NIGHT = 0x110022

export default {
  summary:
    'Sixteen hardware sprites over a mode 0 screen, in 31 colors of 4,096. The hero and the angler are run-coded: each frame uploads only the pixels that change.',
  keys: { move: 'fly', fire: 'fire' },
  rate: 1000 / FRAME_TIME,
  spriteAspect: ({ machine }) => (machine === 'cpc' ? 2 : 1),
  start({ canvas, input, panel, memory }) {
    const screen = createScreen({ mode: 0 })
    const world = createWorld()
    let scroll = 0

    const game = panel('Game')
    const speed = game.range('Scroll', { min: 0, max: 3, step: 0.5 }, 0.5)
    game.meter('Angler', ANGLER_HEALTH, () => world.angler.health)
    game.readout('Hero at', () => `${Math.round(world.hero.x)}, ${Math.round(world.hero.y)}`)
    game.readout('Score', () => world.score)

    const hardware = panel('Hardware')
    const showsScenery = hardware.checkbox('Scenery', true)
    const magnified = hardware.checkbox('Magnify boss', true)
    hardware.meter('Sprites shown', SLOTS, () => spritesShown(screen))
    hardware.swatches('Screen pens', () => inkColors(screen, SCREEN_INKS))
    hardware.swatches('Sprite pens', () => inkColors(screen, SPRITE_INKS).slice(1))
    memory(...regions(screen))

    return {
      update() {
        scroll += speed.value
        advance(world, input.untouched ? autopilot(world) : input)
      },
      draw(time) {
        world.angler.size = magnified.value ? 2 : 1
        screen.clear(NIGHT)
        if (showsScenery.value) drawScenery(screen, scroll, time)
        drawShots(screen, world, time)
        drawStatus(screen, world, input.untouched)
        drawCast(screen, world, time)
        present(screen, canvas)
      },
    }
  },
} satisfies Scene
