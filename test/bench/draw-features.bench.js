/** Each feature of the runtime on each screen, in microseconds for one frame of a game that uses it. */
import { convert } from '../../dist/index.js'
import { machineNames } from '../../build/machines/index.js'
import { animate, collides, cycle, drawText, fade, fill, toAtlas } from '../../dist/runtime/index.js'
import { swapSprite } from '../../dist/runtime/update.js'
import { CLEAR, png, scratchFolder, seededRandom } from '../support/pictures.js'
import { report, timeSideBySide } from './measure.js'

/** As many as the Plus has hardware sprites for. */
const DRAWS = 16
/** With the rounds, more than the 600 frames for which merged pens are remembered. */
const FRAMES_PER_ROUND = 40
const SHEET_FRAMES = 1024
const CAST = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']

const random = seededRandom(1)

/** Balls of 16x16, in seven colors of their own. */
function balls(columns, rows) {
  const colors = Array.from({ length: 7 }, () => random(1 << 24))
  const isOutside = (x, y) => Math.hypot((x % 16) - 7.5, (y % 16) - 7.5) > 8
  return png(16 * columns, 16 * rows, (x, y) =>
    isOutside(x, y) ? CLEAR : colors[((x >> 2) * 3 + (y >> 1)) % 7],
  )
}

const folder = scratchFolder({
  ...Object.fromEntries(CAST.map((name) => [`${name}.png`, balls(4, 1)])),
  'sheet.png': balls(32, SHEET_FRAMES / 32),
  'font.png': png(128, 48, () => (random(2) ? 0xffffff : CLEAR)),
})
const frameNames = Array.from({ length: SHEET_FRAMES }, (_, frame) => `tile${frame}`)

async function assetsFor(machine) {
  const load = (file, query) => convert(`${file}.png?sprite=${query}`, { root: folder.root, onWarn() {} })
  const small = `${machine === 'vb' ? 'vb&display=object' : machine}&frame=16x16`
  return {
    cast: await Promise.all(CAST.map((name) => load(name, small))),
    sheet: await load('sheet', `${small}&names=${frameNames.join()}`),
    font: await load('font', `${machine === 'cpcplus' ? 'cpc&mode=1' : machine}&frame=8x8`),
  }
}

/** A copy as a save would bring it, of which nothing is cached. */
function savedAgain(sprite) {
  const fields = Object.getOwnPropertyDescriptors(sprite)
  return Object.assign(Object.defineProperties({}, fields), {
    data: sprite.data.slice(),
    palette: [...sprite.palette],
  })
}

/** Each takes a cleared screen and the number of the game's frame. */
function featuresOf({ cast, sheet, font }) {
  const [hero] = cast
  const edited = savedAgain(hero)
  const image = new Uint8ClampedArray(640 * 256 * 4)
  const rainbow = (time) => (time * 0x251307) & 0xffffff
  const repeat = (action) => {
    for (let n = 0; n < DRAWS; n++) action((n * 37) % 140, (n * 53) % 180, n)
  }
  const drawAll = (screen, sprite, options) => repeat((x, y) => screen.draw(sprite, x, y, options))
  const drawCast = (screen) => cast.forEach((sprite, n) => screen.draw(sprite, 16 * n, 8))
  return {
    'clear alone': () => {},
    render: (screen) => screen.render(image),
    '16 draws': (screen) => drawAll(screen, hero),
    '16 draws, animated': (screen, time) =>
      repeat((x, y, n) => screen.draw(hero, x, y, { frame: animate(hero, 16 * time + 50 * n) })),
    '16 draws by name, of 1,024 frames': (screen) => drawAll(screen, sheet, { frame: frameNames.at(-1) }),
    '16 draws, each with a new swap Map': (screen) =>
      repeat((x, y) => screen.draw(hero, x, y, { swap: new Map([[hero.palette[1] ?? 0, 0xff00ff]]) })),
    '16 draws after a hot update': (screen) => {
      swapSprite(edited, savedAgain(hero))
      repeat((x, y, n) => screen.draw(edited, x, y, { frame: n % 4 }))
    },
    '16 draws and a fade': (screen, time) => {
      fade(screen, (time % 100) / 100)
      drawAll(screen, hero)
    },
    '16 draws and a cycle': (screen, time) => {
      cycle(screen, hero.palette.slice(1, 4), time)
      drawAll(screen, hero)
    },
    '16 fills of 13x5': (screen) => repeat((x, y) => fill(screen, x, y, 13, 5, 0xff0000)),
    'a text of 40 letters': (screen) =>
      drawText(screen, font, 'SCORE 001234 LIVES 3\nThe quick brown fox.', 0, 0),
    '16 tests of collision': () =>
      repeat((x, y) => collides({ sprite: hero, x: x % 16, y: y % 16 }, { sprite: hero, x: 8, y: 8 })),
    '8 sprites of 56 colors': drawCast,
    'the same, and one in a new color each frame': (screen, time) => {
      drawCast(screen)
      screen.draw(hero, 0, 40, { swap: new Map([[hero.palette[1] ?? 0, rainbow(time)]]) })
    },
  }
}

// Merging is what is timed, so its warning is no news.
console.warn = () => {}

for (const machine of machineNames) {
  const { createScreen } = await import(`../../dist/runtime/${machine}/index.js`)
  const assets = await assetsFor(machine)
  for (const [name, feature] of Object.entries(featuresOf(assets))) {
    const screen = createScreen()
    let time = 0
    const { round } = await timeSideBySide({
      round() {
        for (let frame = 0; frame < FRAMES_PER_ROUND; frame++) {
          screen.clear()
          feature(screen, time++)
        }
      },
    })
    report(`${machine}: ${name}`, (1000 * round) / FRAMES_PER_ROUND, 'µs')
  }
  const { atlas } = await timeSideBySide({ atlas: () => toAtlas(assets.sheet) })
  report(`${machine}: toAtlas of 1,024 frames`, atlas, 'ms')
}

folder.remove()
