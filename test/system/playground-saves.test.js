/** Saves pictures in a copy of the playground, while its dev server runs. */
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { PNG } from 'pngjs'
import { createServer } from 'vite'
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest'
import { launchBrowser } from '../support/browser.js'
import { png, scratchFolder } from '../support/pictures.js'

const repository = fileURLToPath(new URL('../..', import.meta.url))
const scratch = scratchFolder()
const root = join(scratch.root, 'playground')
const PATIENCE = { timeout: 30_000 }

/** Scenes that throw, as they draw or as they start, if their picture is wider than 8 pixels. */
const FUSSY_SCENES = {
  drawing: '() => ({ update() {}, draw: check })',
  starting: '() => (check(), { update() {}, draw() {} })',
}
let browser, server, page

const saveBlock = (scene, width) =>
  writeFileSync(
    join(root, 'scenes', scene, 'block.png'),
    png(width, 8, () => 0xff0000),
  )

function addFussyScene(name, start) {
  const folder = join(root, 'scenes', name)
  mkdirSync(folder)
  saveBlock(name, 16)
  writeFileSync(join(folder, 'sprites.ts'), "import block from './block.png?sprite=cpc'\nexport { block }")
  writeFileSync(
    join(folder, 'index.ts'),
    `import { block } from './sprites.ts'
    function check() { if (block.width > 8) throw new Error('too wide') }
    export default { summary: '', rate: 50, start: ${start} }`,
  )
}

beforeAll(async () => {
  for (const name of ['playground', 'package.json'])
    cpSync(join(repository, name), join(scratch.root, name), { recursive: true })
  for (const name of ['dist', 'src', 'node_modules'])
    symlinkSync(join(repository, name), join(scratch.root, name))
  for (const [name, start] of Object.entries(FUSSY_SCENES)) addFussyScene(name, start)
  server = await createServer({
    root,
    logLevel: 'silent',
    cacheDir: join(scratch.root, 'cache'),
    server: { host: '127.0.0.1', port: 0, fs: { allow: [scratch.root, repository] } },
  })
  await server.listen()
  browser = await launchBrowser()
})

afterEach(() => page?.close())

afterAll(async () => {
  await browser?.close()
  await server?.close()
  scratch.remove()
})

async function open(scene) {
  page = await browser.newPage()
  await page.goto(`${server.resolvedUrls.local[0]}#${scene}`)
}

async function expectRunning() {
  const count = () => page.locator('.count:not(:empty)').textContent()
  const before = await count()
  await vi.waitFor(async () => {
    expect(await page.locator('[role=alert], vite-error-overlay').allTextContents()).toEqual([])
    expect(await count()).not.toBe(before)
  }, PATIENCE)
}

/** Gives the first pixel, and the first opaque one, a color that no picture has. */
function repaint(path) {
  const picture = PNG.sync.read(readFileSync(path))
  const opaque = picture.data.findIndex((value, at) => at % 4 === 3 && value === 255) - 3
  for (const at of [0, Math.max(opaque, 0)]) picture.data.set([17, 255, 102, 255], at)
  writeFileSync(path, PNG.sync.write(picture))
}

test.each(readdirSync(join(repository, 'playground/scenes')))(
  'the %s scene runs on when its pictures gain a color',
  async (scene) => {
    await open(scene)
    await expectRunning()
    const folder = join(root, 'scenes', scene)
    const thumbnail = () => page.locator('.imports canvas').first().elementHandle()
    const before = await thumbnail()
    // The CPC scene's inks.png is its palette, and no sprite.
    const pictures = readdirSync(folder).filter((name) => name.endsWith('.png') && name !== 'inks.png')
    await page.evaluate('window.isFirstLoad = true')
    for (const name of pictures) repaint(join(folder, name))
    await page.waitForFunction((canvas) => !canvas.isConnected, before)
    await expectRunning()
    expect(await page.evaluate('window.isFirstLoad')).toBe(true)

    // A new page is sure to have every save.
    await page.reload()
    await expectRunning()
  },
)

test.each(Object.keys(FUSSY_SCENES))('a scene that throws while %s runs once mended', async (scene) => {
  await open(scene)
  expect(await page.getByRole('alert').textContent()).toBe('Error: too wide')
  saveBlock(scene, 8)
  await page.getByRole('alert').waitFor({ state: 'detached' })
  await expectRunning()
})
