/** How many 16x16 masked sprites fit in a 60 Hz frame in Chromium: the runtimes against Canvas 2D. */
import { join } from 'node:path'
import { convert } from '../../dist/index.js'
import { machineNames } from '../../build/machines/index.js'
import { moduleText } from '../../build/project/module-text.js'
import { launchBrowser } from '../support/browser.js'
import { CLEAR, png, scratchFolder } from '../support/pictures.js'
import { median, report } from './measure.js'

const CASES = [
  ['cpc', 0, ''],
  ['cpc', 1, ''],
  ['cpc', 0, '&rle'],
  ['cpc', 0, '&preshift'],
  ['bbc', 5, ''],
  ['bbc', 2, ''],
  ['ohr', undefined, ''],
].filter(([machine]) => machineNames.includes(machine))

const ball = png(16, 16, (x, y) =>
  Math.hypot(x - 7.5, y - 7.5) > 8 ? CLEAR : [0xff0000, 0xffff00, 0xffffff][(x * y) % 3],
)
const folder = scratchFolder({ 'ball.png': ball, 'index.html': '<canvas></canvas><canvas></canvas>' })
const browser = await launchBrowser()

/** Runs in the page. Reading a pixel back makes the browser finish what it has queued. */
async function measure({ machine, mode }) {
  const { default: sprite } = await import('/sprite.js')
  const { present } = await import('/dist/runtime/index.js')
  const screen = (await import(`/dist/runtime/${machine}/index.js`)).createScreen({ mode })
  const image = await createImageBitmap(await (await fetch('/ball.png')).blob())
  const [ours, theirs] = document.querySelectorAll('canvas')
  const context = Object.assign(theirs, { width: screen.width, height: screen.height }).getContext('2d')
  const [across, down] = [screen.width - 16, screen.height - 16]
  const drawWith = (options) => (count) => {
    screen.clear()
    for (let n = 0; n < count; n++) screen.draw(sprite, (n * 37) % across, (n * 53) % down, options)
    present(screen, ours)
    ours.getContext('2d').getImageData(0, 0, 1, 1)
  }
  const jobs = {
    runtime: drawWith(undefined),
    flipped: drawWith({ flip: 'x' }),
    solid: drawWith({ solid: 0xffffff }),
    canvas(count) {
      context.fillRect(0, 0, screen.width, screen.height)
      for (let n = 0; n < count; n++) context.drawImage(image, (n * 37) % across, (n * 53) % down)
      context.getImageData(0, 0, 1, 1)
    },
  }
  const counts = { runtime: [2000], flipped: [2000], solid: [2000], canvas: [2000] }
  for (let round = 0; round < 24; round++) {
    for (const [name, history] of Object.entries(counts)) {
      const start = performance.now()
      jobs[name](history.at(-1))
      history.push(Math.ceil((history.at(-1) * 16.7) / Math.max(performance.now() - start, 1)))
    }
  }
  return counts
}

for (const [machine, mode, query] of CASES) {
  const options = `${machine}${mode === undefined ? '' : `&mode=${mode}`}${query}`
  const sprite = await convert(`ball.png?sprite=${options}`, { root: folder.root })
  folder.write('sprite.js', moduleText(sprite, { runtime: (module) => `/dist/runtime/${module}.js` }))
  const page = await browser.newPage()
  await page.route('**', (route) => {
    const { pathname } = new URL(route.request().url())
    return route.fulfill({
      path: join(pathname.startsWith('/dist/') ? join(import.meta.dirname, '../..') : folder.root, pathname),
    })
  })
  await page.goto('http://localhost/index.html')
  const counts = await page.evaluate(measure, { machine, mode })
  const [runtime, canvas] = [counts.runtime, counts.canvas].map((history) => median(history.slice(10)))
  report(`${options}: ${runtime} sprites a frame, drawImage ${canvas}`, runtime / canvas, 'x', {
    atLeast: 10,
  })
  for (const way of ['flipped', 'solid']) {
    report(`${options}: a ${way} draw over a plain one`, runtime / median(counts[way].slice(10)), 'x', {
      atMost: 2,
    })
  }
  await page.close()
}

await browser.close()
folder.remove()
