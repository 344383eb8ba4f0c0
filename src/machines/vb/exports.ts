import { binFormat, frameParts } from '../../export/bin.ts'
import { cFiles, type CStyle } from '../../export/c.ts'
import { commonFormats } from '../../export/common.ts'
import type { Format, Formats } from '../../export/format.ts'
import { choice, flag, word, type Schema } from '../../options/schema.ts'
import { loopOfAll, namedAnimation } from '../../runtime/animate.ts'
import { SpriteError } from '../../runtime/error.ts'
import { animationFunction, frameAfter } from '../../runtime/vb/engine/animation.ts'
import { createScreen } from '../../runtime/vb/screen.ts'
import type { VbSprite } from '../../runtime/vb/sprite.ts'
import { HEIGHT, WIDTH } from '../../runtime/vb/vip.ts'
import { buildCartridge } from './cartridge.ts'
import { describeAll } from './export-arrays.ts'
import { SET_CLASSES, spriteClass, writeSpecs } from './export-specs.ts'

const cSchema = {
  specs: { ...flag, help: "Adds VUEngine's Specs: CHARs, textures, sprites and animations." },
  engine: {
    ...choice('0.6', 'current'),
    needs: ['specs'],
    default: '0.6',
    help: "VUEngine's version: after 0.6, a CharSet is a TileSet.",
  },
  expdata: { ...flag, help: "Puts the arrays in the section `.expdata`, for a cartridge's expansion area." },
} satisfies Schema

const c: Format<typeof cSchema, VbSprite> = {
  help: "A C file and its header, with VUEngine Studio's Tiles, Map and TilesFrameOffsets.",
  extensions: ['.c', '.h'],
  schema: cSchema,
  write(job) {
    const { specs, engine, expdata } = job.options
    const arrays = describeAll(job)
    const classes = new Set(job.subjects.map(({ sprite }) => spriteClass(sprite)))
    const style: CStyle = {
      types: { 1: 'unsigned char', 2: 'unsigned short', 4: 'unsigned int' },
      opening: specs ? [...classes].map((name) => `#include <${name}.h>`) : [],
      attributes: () => `__attribute__((aligned(4)${expdata ? ', section(".expdata")' : ''}))`,
    }
    return cFiles(job, arrays, style, specs ? writeSpecs(arrays, SET_CLASSES[engine], job.claim) : undefined)
  },
}

const romSchema = {
  play: {
    ...word,
    help: 'An animation to repeat, or `all` for every frame. Without it, the first frame shows.',
  },
} satisfies Schema

const rom: Format<typeof romSchema, VbSprite> = {
  help: 'A Virtual Boy cartridge that shows the sprite in the middle of the screen.',
  extensions: ['.vb'],
  schema: romSchema,
  single: true,
  write: ({ subjects: [{ sprite }], options, out }) => [
    { path: out, contents: buildCartridge(shots(sprite, options.play)) },
  ],
}

/** The VIP's memory in each frame of one cycle. */
function* shots(sprite: VbSprite, play: string | undefined): Generator<Uint8Array> {
  const isAll = play === 'all' && !Object.hasOwn(sprite.animations, play)
  const steps =
    play === undefined
      ? { frames: [0], delay: 1 }
      : animationFunction(isAll ? loopOfAll(sprite.frames) : namedAnimation(sprite, play))
  const cycle = steps.frames.length * steps.delay
  const [x, y] = [(WIDTH - sprite.width) >> 1, Math.max(0, (HEIGHT - sprite.height) >> 1)]
  for (let tick = 0; tick < cycle * (sprite.blend && cycle % 2 ? 2 : 1); tick++) {
    const frame = frameAfter({ ...steps, loop: true }, tick)
    const { anchor } = sprite.frames[frame]
    const screen = createScreen()
    screen.draw(sprite, x + anchor.x, y + anchor.y, { frame })
    screen.phase = tick % 2
    screen.flush()
    yield screen.memory
  }
}

const bin = binFormat((sprite: VbSprite) => {
  if (sprite.parts.length === sprite.frames.length) return frameParts(sprite)
  throw new SpriteError(
    `${sprite.name} does not keep each frame's tiles apart. Remove split, or resident=all, tileset and blend.`,
  )
})

export default { ...commonFormats, bin, c, rom } satisfies Formats<VbSprite>
