/** Draws a frame on its machine's screen, and compares each pixel with the picture that it should be. */
import { HOLE, times } from './art.js'
import { modeOf, PIXELS_IN_A_BYTE } from './rules.js'

/** A pixel whose color the options leave open. */
export const ANY = -2

const pixelsOf = (screen) => new Uint32Array(screen.render().buffer)

export const rgbOf = (pixel) => ((pixel & 255) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 255)

/** Each gives the screen's pixels with and without the sprite. */
function drawOnMemory(screen, draw, { options, random }) {
  const noise = Buffer.from(times(251, () => random(256)))
  if (options.op !== 'xor') screen.memory.set(Buffer.alloc(screen.memory.length, noise))
  const memory = screen.memory.slice()
  draw()
  const after = pixelsOf(screen)
  // The draw may have set pens, so the background is rendered with the same ones.
  screen.memory.set(memory)
  // The Plus shows the CPC's half level as 8 of 15.
  const halves = (pixel) => (screen.asic && options.colors !== 4096 ? pixel & ~(pixel << 1) & 0x080808 : 0)
  return { before: pixelsOf(screen), after, colorOf: (pixel) => rgbOf(pixel ^ halves(pixel)) }
}

/** Outside copy mode the RDP multiplies by the primitive color, which takes 1 from a bright channel. */
function drawThroughCombiner(screen, draw, example) {
  const drawn = drawOnMemory(screen, draw, example)
  if (screen.format === 'rgba16') return drawn
  return { ...drawn, colorOf: (pixel) => rgbOf(pixel) + ((rgbOf(pixel) >> 7) & 0x010101) }
}

function drawOnColor(screen, draw) {
  screen.clear(0x336699)
  const before = pixelsOf(screen)
  draw()
  return { before, after: pixelsOf(screen), colorOf: rgbOf }
}

function drawInLevels(screen, draw, { random }) {
  const eye = random(2) ? 'left' : 'right'
  const levels = () => {
    const [even, odd] = [0, 1].map((phase) => Object.assign(screen, { phase }).levels(eye))
    return even.map((level, at) => level + odd[at])
  }
  screen.clear(0xaa0000)
  const before = levels()
  draw()
  return { before, after: levels(), colorOf: (sum) => Math.floor(sum * 42.5) << 16 }
}

const DRAWERS = { cpcplus: drawOnColor, n64: drawThroughCombiner, vb: drawInLevels }

async function screenFor({ machine, options, random }, sprite) {
  const onPlus = machine === 'cpc' && (options.colors === 4096 || random(4) === 0)
  const { createScreen } = await import(`../../../src/runtime/${onPlus ? 'cpcplus' : machine}/index.ts`)
  if (machine === 'n64') {
    const format = random(2) || options.attr?.includes('fastcopy') ? 'rgba16' : 'rgba32'
    return { screen: createScreen({ width: 96, height: 64, format }), wide: 1 }
  }
  const mode = sprite.mode ?? random(3)
  return { screen: createScreen({ mode }), wide: onPlus || machine === 'cpcplus' ? 4 >> mode : 1 }
}

/** `picture` has a color, `HOLE` or `ANY` for each pixel. Gives the first wrong pixel in words, or null. */
export async function firstWrongPixel(example, sprite, frame, { width, height, colors, anchor }) {
  const { machine, options, random } = example
  const { screen, wide } = await screenFor(example, sprite)
  const size = PIXELS_IN_A_BYTE[machine]?.[modeOf(machine, options)] ?? 1
  const clips = size === 1 || !options.compiled
  const along = (room, length) =>
    clips
      ? [-random(length + 1), room - random(length + 1), random(room)][random(3)]
      : [0, room - length, random(room - length)][random(3)]
  const x = along(screen.width / wide, width)
  const y = along(screen.height, height) & -(options.lineAlign ?? 1)
  const shift = size > 1 && clips && random(3) === 0
  const left = shift || options.preshift ? x : x & -size

  const draw = () => screen.draw(sprite, x + anchor.x + 0.75, y + anchor.y + 0.25, { frame, shift })
  const { before, after, colorOf } = (DRAWERS[machine] ?? drawOnMemory)(screen, draw, example)
  // Without a mask, the rest of the first and last bytes is drawn too.
  const spill = options.mask === 'none' ? size : 0
  for (let at = 0; at < after.length; at++) {
    const row = Math.floor(at / screen.width) - y
    const isInRows = row >= 0 && row < height
    if (!isInRows && after[at] === before[at]) continue
    const column = Math.floor((at % screen.width) / wide) - left
    const isNear = isInRows && column > -spill - 1 && column < width + spill
    const color = !isNear ? HOLE : column < 0 || column >= width ? ANY : colors[row * width + column]
    if (color === ANY || (color === HOLE ? after[at] === before[at] : colorOf(after[at]) === color)) continue
    return `drawn at ${x},${y}, pixel ${column},${row} is ${colorOf(after[at]).toString(16)}, not ${color.toString(16)}`
  }
  return null
}
