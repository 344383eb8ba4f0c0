import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as vite8 from 'vite'
import * as vite7 from 'vite-7'
import { imagetools } from 'vite-imagetools'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import sprites from '../../../dist/bundlers/vite.js'
import { gamePage, scratchApp, solid, startVite, until } from '../../support/app.js'
import { aseprite, cel, layer, rgbaBytes } from '../../support/aseprite.js'
import { launchBrowser } from '../../support/browser.js'

const [RED, GREEN] = [0xff0000, 0x00ff00]

let browser
beforeAll(async () => void (browser = await launchBrowser()))
afterAll(() => browser.close())

function project(files) {
  const app = scratchApp(files)
  onTestFinished(app.remove)
  return app
}

describe.each([
  [8, vite8],
  [7, vite7],
])('Vite %d', (_, vite) => {
  const build = (root, config) => vite.build({ root, configFile: false, logLevel: 'silent', ...config })

  async function open(url) {
    const page = await browser.newPage()
    onTestFinished(() => page.close())
    await page.goto(url)
    return (code, value) => until(async () => expect(await page.evaluate(code)).toEqual(value))
  }

  async function openDev(root, plugins) {
    const { server, url, logged } = await startVite(root, plugins, {}, vite)
    onTestFinished(() => server.close())
    return { logged, expectValue: await open(url) }
  }

  async function openBuild(root, config) {
    await build(root, config)
    const server = await vite.preview({ root, configFile: false, preview: { port: 0, host: '127.0.0.1' } })
    onTestFinished(() => server.close())
    return open(server.resolvedUrls.local[0])
  }

  test('a sprite stays a sprite with vite-imagetools listed first, and a picture stays theirs', async () => {
    const { root } = project({
      ...gamePage(`import hero from './hero.png?sprite=cpcplus'
        import photo from './hero.png?w=4&as=metadata'
        window.widths = [hero.width, photo.width]`),
      'hero.png': solid(RED),
    })
    const plugins = () => [imagetools({ cache: { enabled: false } }), sprites()]
    const { expectValue } = await openDev(root, plugins())
    await expectValue('widths', [16, 4])
    const expectBuiltValue = await openBuild(root, { plugins: plugins() })
    await expectBuiltValue('widths', [16, 4])
  })

  test('a pre-bundled dependency imports sprites with any extension', async () => {
    const { root } = project({
      ...gamePage("import { hero, foe } from 'art'\nwindow.foe = foe"),
      'node_modules/art/package.json': '{ "name": "art", "type": "module", "main": "index.js" }',
      'node_modules/art/index.js': `export { default as hero } from './hero.aseprite?sprite=cpcplus'
        export { default as foe } from 'art/foe.png?sprite=cpc&key=#ff00ff'`,
      'node_modules/art/hero.aseprite': aseprite(1, 1, [[layer(), cel(0, 1, 1, rgbaBytes(RED))]]),
      'node_modules/art/foe.png': solid(GREEN),
    })
    const { expectValue, logged } = await openDev(root, sprites())
    await expectValue('[pixel(), foe.machine]', [RED, 'cpc'])
    expect(readFileSync(join(root, 'node_modules/.vite/deps/art.js'), 'utf8')).toContain('hero.aseprite?')
    expect(logged).toEqual([])
  })

  test.each([
    ['without', undefined],
    ['with', { plugins: () => [sprites()] }],
  ])('a built worker gets its sprite %s worker.plugins', async (_, worker) => {
    const { root } = project({
      'index.html': gamePage('')['index.html'],
      'main.js': `const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })
        worker.onmessage = ({ data }) => (window.width = data)`,
      'worker.js': "import hero from './hero.png?sprite=cpc'\npostMessage(hero.width)",
      'hero.png': solid(RED),
    })
    const expectValue = await openBuild(root, { plugins: [sprites()], worker })
    await expectValue('width', 16)
  })

  async function watchWorker(watch) {
    const app = project({
      'index.html': gamePage('')['index.html'],
      'main.js': "new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })",
      'worker.js': "import hero from './hero.png?sprite=cpc'\npostMessage(hero)",
      'hero.png': solid(RED),
    })
    const worker = { rollupOptions: { output: { entryFileNames: 'worker.js' } } }
    const watcher = await build(app.root, { plugins: [sprites()], worker, build: { watch } })
    onTestFinished(() => watcher.close())
    const expectInWorker = (pattern) =>
      until(() => expect(readFileSync(join(app.root, 'dist/worker.js'), 'utf8')).toMatch(pattern))

    await expectInWorker(/width"?: ?16/)
    return { app, expectInWorker }
  }

  test("a watch build follows a worker's picture and the config", async () => {
    const { app, expectInWorker } = await watchWorker({})
    app.write('hero.png', solid(RED, 24))
    await expectInWorker(/width"?: ?24/)
    app.write('retro-sprite.config.json', JSON.stringify({ defaults: { cpc: { mode: 1 } } }))
    await expectInWorker(/mode"?: ?1/)
  })

  test("a worker gets a save that Vite has missed, though another file's build came first", async () => {
    const { app, expectInWorker } = await watchWorker({ exclude: '**/hero.png' })
    for (const width of [24, 32]) {
      app.write('hero.png', solid(RED, width))
      app.write('index.html', `${gamePage('')['index.html']}<p>${width}</p>`)
      await expectInWorker(new RegExp(`width"?: ?${width}`))
    }
  })
})
