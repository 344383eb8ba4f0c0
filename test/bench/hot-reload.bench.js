/** From the start of a save to the frame whose canvas has the new pixel, in Chromium. */
import { setTimeout as sleep } from 'node:timers/promises'
import { forkVite, gamePage, scratchApp, solid } from '../support/app.js'
import { launchBrowser } from '../support/browser.js'
import { median, report } from './measure.js'

const SAVES = 31

async function saveToPixels(browser, others) {
  const names = Array.from({ length: others }, (_, n) => `art/${n}.png`)
  const imports = names.map((name) => `import './${name}?sprite=cpcplus&rle'\n`).join('')
  const app = scratchApp({
    ...gamePage(`${imports}import hero from './hero.png?sprite=cpcplus&rle'`),
    ...Object.fromEntries(names.map((name) => [name, solid(0xffffff, 32, 32)])),
    'hero.png': solid(0xff0000),
  })
  const vite = await forkVite(app.root)
  const page = await browser.newPage()
  try {
    await page.goto(vite.url, { timeout: 120_000 })
    await page.waitForFunction('window.pixel?.() === 0xff0000')
    const times = []
    for (let n = 0; n < SAVES; n++) {
      const color = n % 2 ? 0x00ff00 : 0x0000ff
      const picture = solid(color)
      await page.evaluate(`void (window.shown = new Promise((resolve) => {
        window.onFrame = () => pixel() === ${color} && resolve(Date.now())
      }))`)
      // Spreads the saves over the frame interval.
      await sleep(400 + n)
      const start = Date.now()
      app.write('hero.png', picture)
      await sleep(100)
      times.push((await page.evaluate('shown')) - start)
    }
    return median(times)
  } finally {
    await page.close()
    await vite.stop()
    app.remove()
  }
}

const browser = await launchBrowser()
try {
  report('save to pixels, one sprite', await saveToPixels(browser, 0), 'ms', { atMost: 35 })
  report('save to pixels, 1,000 sprites', await saveToPixels(browser, 999), 'ms', { atMost: 35 })
} finally {
  await browser.close()
}
