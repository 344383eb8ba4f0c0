import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { unzipSync } from 'fflate'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { solid, until } from '../../support/app.js'
import { launchBrowser } from '../../support/browser.js'
import { importsOf, inspectedApp } from '../../support/inspector.js'
import { drawing, png } from '../../support/pictures.js'
import { openStudio } from '../../support/studio.js'

const [RED, GREEN, BLUE, WHITE] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff]
const strip = (...colors) => png(4 * colors.length, 4, (x) => colors[x >> 2])

const GAME = {
  'hero.png': drawing(['ab', 'bc', 'aa', '..'], { a: RED, b: 0xd00000, c: WHITE }),
  'walk.png': strip(RED, GREEN, BLUE),
  'main.js': importsOf(
    './hero.png?sprite=cpc&match=color',
    './walk.png?sprite=cpc&frame=4x4&names=r,g,b&anims=cool:1-2@40',
  ),
}

let browser
beforeAll(async () => void (browser = await launchBrowser()))
afterAll(() => browser?.close())

/** Opens a project's studio, on a sprite if one is named. */
async function open(files, sprite, { config, ...options } = {}) {
  const app = await inspectedApp(files, config)
  const studio = await openStudio(browser, app.home, options)
  await studio.page.waitForSelector('main h2')
  if (sprite) {
    await studio.page.locator('nav .item', { hasText: sprite }).click()
    await studio.settled()
  }
  return { ...app, ...studio }
}

test('shows the source, the decoded picture, what changed, the pens and the warnings', async () => {
  const { page, pixels, rows } = await open(GAME, 'hero.png', { config: { base: '/game/' } })
  expect(await pixels('Source')).toEqual([RED, 0xd00000, 0xd00000, WHITE, RED, RED, null, null])
  expect(await pixels('Decoded')).toEqual([RED, RED, RED, WHITE, RED, RED, null, null])
  const isMarked = (color) => (color & 255) !== ((color >> 8) & 255)
  expect((await pixels('Changed')).flatMap((color, at) => (isMarked(color) ? at : []))).toEqual([1, 2])
  expect(await page.locator('figcaption').last().textContent()).toContain('2 pixels')
  expect(await rows('Colors')).toEqual([
    ['#ff0000', '3', '1', '#ff0000', '0x4C (firmware 6)'],
    ['#d00000', '2', '1', '#ff0000', '0x4C (firmware 6)'],
    ['#ffffff', '1', '2', '#ffffff', '0x4B (firmware 26)'],
  ])
  expect(await page.locator('main .notice.warning').textContent()).toContain('colors merged')
  const { width, height } = await page.getByRole('img', { name: 'Source' }).boundingBox()
  expect(width / height).toBeCloseTo(1, 1)
  await page.getByRole('img', { name: 'Source' }).hover({ position: { x: width - 4, y: 4 } })
  expect(await page.textContent('.readout')).toBe('1,0: #d00000 → #ff0000')
})

test('plays animations and steps through frames', async () => {
  const { page, pixels, button } = await open(GAME, 'walk.png', { reducedMotion: 'no-preference' })
  const color = async () => (await pixels('Decoded'))[0]
  const sees = (wanted) => until(async () => expect(await color()).toBe(wanted))
  for (const wanted of [GREEN, BLUE, GREEN]) await sees(wanted)
  await page.getByLabel('Animation').selectOption('')
  await sees(RED)
  await button('b').click()
  expect([await color(), await button('Play').isVisible()]).toEqual([BLUE, true])
  await button('Next frame').click()
  expect(await color()).toBe(RED)
})

test('a query is edited, compared, copied, downloaded and reset', async () => {
  const { page, rows, button, panel, download } = await open(GAME, 'hero.png')
  const encodings = await rows('Encodings')
  expect(encodings.slice(0, 2).map(([name, bytes]) => [name, bytes])).toEqual([
    ['raw, no mask', '4'],
    ['raw, interleaved mask', '8'],
  ])
  expect(encodings.map(([name, , , best]) => [name, Number(best) > 0])).toContainEqual(['compiled', true])
  const [, , nops, remark] = encodings.find(([name]) => name === 'data, zx0')
  expect([Number(nops) > 0, remark]).toEqual([true, 'gains nothing'])

  await button('rle').click()
  await until(async () => expect(await page.textContent('header')).toContain('· rle ·'))
  await button('Copy import').click()
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    "import hero from './hero.png?sprite=cpc&match=color&rle'",
  )

  await page.getByLabel('Query').fill('sprite=cpc&mdoe=1')
  expect(await page.locator('main .notice.error').textContent()).toContain('mode')
  await page.getByLabel('Query').fill('sprite=cpc&match=color&mask=none')
  await until(async () => expect(await page.textContent('header')).toContain('· 4 bytes ·'))
  expect(await download('bin')).toEqual({ name: 'hero.bin', bytes: Buffer.of(0xc0, 0x84, 0xc0, 0) })
  await button('c').click()
  await panel('Export').getByLabel('style').selectOption('cpctelera')
  const { name, bytes } = await download('c')
  expect(name).toBe('hero-c.zip')
  expect(String(Buffer.from(unzipSync(bytes)['hero.h']))).toContain('<types.h>')

  await button('Reset').click()
  await until(async () => expect(await page.textContent('header')).toContain('· 8 bytes ·'))
})

test('compiles a large sheet for comparison only when asked', async () => {
  const files = { 'big.png': solid(RED, 128, 128), 'main.js': importsOf('./big.png?sprite=cpc&frame=8x8') }
  const { button } = await open(files, 'big.png')
  expect(await button('compiled').count()).toBe(0)
  await button('Compare the slow ones too').click()
  await button('compiled').waitFor()
})

test('a long sheet starts paused, and a slider reaches its last frame', async () => {
  const tiles = png(200, 1, (x) => (x === 199 ? BLUE : RED))
  const files = { 'tiles.png': tiles, 'main.js': importsOf('./tiles.png?sprite=ohr&frame=1x1') }
  const { page, button, pixels } = await open(files, 'tiles.png', { reducedMotion: 'no-preference' })
  expect(await button('Play').isVisible()).toBe(true)
  await page.getByRole('slider').press('End')
  expect([await pixels('Decoded'), await button('199').getAttribute('aria-pressed')]).toEqual([
    [BLUE],
    'true',
  ])
  const width = async () => (await page.getByRole('img', { name: 'Source' }).boundingBox()).width
  const before = await width()
  await button('Enlarge').click()
  expect(await width()).toBeGreaterThan(2 * before)
})

test('follows saves of pictures, palettes and sources without reloading', async () => {
  const { page, pixels, write } = await open({ ...GAME, 'inks.hex': '00ff00\n' }, 'hero.png')
  await page.evaluate(() => (window.stayed = true))
  const sees = (wanted) => until(async () => expect((await pixels('Decoded'))[0]).toBe(wanted))
  write('hero.png', solid(BLUE))
  await sees(BLUE)
  write('hero.png', 'damaged')
  await page.waitForSelector('nav .badge.error')
  await page.waitForSelector('main .notice.error')
  write('hero.png', solid(WHITE))
  await sees(WHITE)

  await page.getByLabel('Query').fill('sprite=cpc&palette=./inks.hex')
  await sees(GREEN)
  write('inks.hex', 'ff0000\n')
  await sees(RED)

  write('main.js', importsOf('./hero.png?sprite=vb'))
  await until(async () => expect(await page.textContent('header')).toContain('Virtual Boy'))
  expect(await page.locator('.list .item').count()).toBe(1)
  expect(await page.evaluate(() => window.stayed)).toBe(true)
})

test('marks the frames of a layout', async () => {
  const frames = [
    { group: 'walk', frames: ['a', 'b', { frame: 'c', miss: 'walk-a' }] },
    { frame: 'hurt', optional: true },
    { frame: 'dead', miss: 'walk-a' },
  ]
  const { panel, pixels } = await open(
    {
      'knight.png': strip(RED, GREEN, BLUE),
      'retro-sprite.config.json': JSON.stringify({ layouts: { knight: frames } }),
      'main.js': importsOf('./knight.png?sprite=cpc&frame=4x4&layout=knight&names=walk-a,walk-z,dead'),
    },
    'knight.png',
  )
  const groups = await panel('Layout: knight')
    .locator('.group')
    .evaluateAll((nodes) =>
      nodes.map((node) => [...node.querySelectorAll('h4, small')].map((text) => text.textContent).join('|')),
    )
  expect(groups).toEqual([
    'walk|a|required|b|required, missing|c|fallback: walk-a|z|extra',
    'No group|hurt|optional, absent|dead|optional',
  ])
  await panel('Layout: knight').locator('.extra').click()
  expect((await pixels('Decoded'))[0]).toBe(GREEN)
})

test('shows totals, limits that are passed, and the sprites whose palettes clash', async () => {
  const { page, panel } = await open({
    'warm.png': strip(RED, 0xff8000, WHITE),
    'cool.png': strip(GREEN, BLUE),
    'main.js': importsOf(
      './warm.png?sprite=cpc&mode=1',
      './cool.png?sprite=cpc&mode=1',
      './cool.png?sprite=cpc&mode=0',
    ),
  })
  expect(await page.locator('.budget.error').allTextContents()).toEqual(['Pens in mode 1over: 5 / 4'])
  expect(await panel('Palette clash').locator('.item').count()).toBe(2)
  expect(await panel('Sharing a palette').textContent()).toContain('"palettes"')
  await panel('Palette clash').getByRole('link', { name: 'warm.png' }).click()
  await until(async () => expect(await page.textContent('main h2')).toBe('warm.png'))
})

test('file, frame and tag names stay text', async () => {
  const file = "<img src=x onerror=alert(1)> it's 50%.png"
  const { page, button } = await open(
    {
      [file]: strip(RED, GREEN),
      'main.js': importsOf(`./${file}?sprite=cpc&frame=4x4&names=<b>a,<i>b&anims=<u>:0-1`),
    },
    'onerror',
  )
  expect(await page.textContent('main h2')).toBe(file)
  expect(await button('<b>a').count()).toBe(1)
  expect(await page.getByLabel('Animation').textContent()).toContain('<u>')
  expect(await page.locator('main :is(img, u, .strip b)').count()).toBe(0)
  expect(await page.textContent('.editor > code')).toMatch(/^import \w+ from '\.\/<img .* it\\'s 50%\.png\?/)
})

test('works by keyboard', async () => {
  const { page, pixels } = await open(GAME)
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await press('/', 'w', 'a', 'ArrowDown')
  await page.waitForSelector('[aria-label=Encodings] table')
  expect([await page.textContent('main h2'), await page.locator('.list .item').count()]).toEqual([
    'walk.png',
    1,
  ])
  await press('ArrowRight', 'Tab')
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Query')
  await page.locator('.strip [aria-pressed=true]').focus()
  await press('ArrowRight', 'ArrowRight')
  expect((await pixels('Decoded'))[0]).toBe(BLUE)
})

test('fits a phone', async () => {
  const { page } = await open(GAME, 'walk.png', { viewport: { width: 360, height: 640 }, hasTouch: true })
  const width = () => page.evaluate(() => document.documentElement.scrollWidth)
  await page.locator('summary').click()
  expect(await width()).toBe(360)
  await page.getByRole('link', { name: 'Project totals' }).click()
  await page.waitForSelector('.budget')
  expect(await width()).toBe(360)
})

test('says so if nothing is imported, and outlives a restart', async () => {
  const { page, write, server } = await open({ 'hero.png': solid(RED) })
  expect(await page.textContent('main')).toContain('No sprite is imported yet')
  write('main.js', importsOf('./hero.png?sprite=n64'))
  await page.waitForSelector('.list .item')
  page.removeAllListeners('console')
  await server.restart()
  write('main.js', '')
  await page.getByText('No sprite is imported yet').waitFor()
})

test('a download has the encoding that was just chosen, and choosing one keeps what was just typed', async () => {
  const { page, button, download, query } = await open(GAME, 'hero.png')
  // Nothing that was asked for after the typing is answered, so the page stays as it was.
  await page.route(/\/(sprite|encodings|preview)\?/, () => {})
  await page.getByLabel('Query').fill('sprite=cpc&match=color&flip=y')
  await button('raw, no mask').click()
  expect(await query()).toBe('sprite=cpc&match=color&flip=y&mask=none')
  expect([...(await download('bin')).bytes]).toEqual([0, 0xc0, 0x84, 0xc0])
})

test('an edited query outlasts a reload, a look at another sprite and Back', async () => {
  const { page, query, button } = await open(GAME, 'hero.png')
  const edited = 'sprite=bbc&names=a%26b'
  const visit = (name) => page.locator('nav .item', { hasText: name }).click()
  const shows = (text) => until(async () => expect(await query()).toContain(text))
  await page.getByLabel('Query').fill(edited)
  await page.reload()
  await shows(edited)
  await visit('walk.png')
  await shows('anims')
  await page.goBack()
  await shows(edited)
  await visit('walk.png')
  await shows('anims')
  await visit('hero.png')
  await shows(edited)
  await button('Reset').click()
  expect(page.url()).not.toContain('query')
})

test('the import line follows the import to another folder', async () => {
  const { page, write, root } = await open(GAME, 'hero.png')
  write('sub/game.js', importsOf('../hero.png?sprite=cpc&match=color'))
  rmSync(join(root, 'main.js'))
  await until(async () => expect(await page.textContent('.editor > code')).toContain("'../hero.png?"))
})

test('a newly typed animation plays', async () => {
  const { page, pixels, button } = await open(GAME, 'walk.png', { reducedMotion: 'no-preference' })
  await button('Pause').click()
  await page.getByLabel('anims', { exact: true }).fill('cool:1-2@40,warm:0')
  await until(async () => expect(await page.getByLabel('Animation').inputValue()).toBe('warm'))
  await until(async () => expect((await pixels('Decoded'))[0]).toBe(RED))
})

test('only one encoding shows as chosen, though two give the same bytes', async () => {
  const files = { ...GAME, 'main.js': importsOf('./hero.png?sprite=cpc&compiled&stack') }
  const { panel, rows } = await open(files, 'hero.png')
  const figures = Object.fromEntries((await rows('Encodings')).map(([name, ...cells]) => [name, cells]))
  expect(figures['compiled, with the stack']).toEqual(figures.compiled)
  expect(await panel('Encodings').locator('[aria-pressed=true]').allTextContents()).toEqual([
    'compiled, with the stack',
  ])
})

test('the list shows whole names, folders and badges', async () => {
  const long = `${'long-'.repeat(12)}name.png`
  const files = { 'a/x.png': solid(RED), 'b/x.png': solid(RED), [long]: 'damaged' }
  const imports = importsOf(...Object.keys(files).map((name) => `./${name}?sprite=n64`))
  const { page } = await open({ ...files, 'main.js': imports })
  const texts = await page.locator('.list .item').allTextContents()
  expect(new Set(texts).size).toBe(3)
  const [badge, sidebar] = [
    await page.locator('.badge').boundingBox(),
    await page.locator('nav').boundingBox(),
  ]
  expect(badge.x + badge.width).toBeLessThan(sidebar.width)
})

test('an empty filter, a stale link and a stopped server each say so', async () => {
  const { page, home, server } = await open(GAME)
  await page.getByLabel('Filter').fill('nothing')
  await page.getByText('No sprite matches the filter.').waitFor()
  await page.goto(`${home}#sprite=gone.png`)
  await page.getByText('This link is to gone.png').waitFor()
  page.removeAllListeners('console')
  await server.close()
  await until(async () => expect(await page.getByRole('alert').textContent()).toContain('does not answer'))
})

test("each of the OHRRPGCE's formats downloads under a name of its own", async () => {
  const files = {
    'face.png': solid(RED, 50, 50),
    'main.js': importsOf('./face.png?sprite=ohr&layout=portrait'),
  }
  const { panel, button, download } = await open(files, 'face.png')
  const formats = await panel('Export').locator('[aria-pressed]').allTextContents()
  const names = []
  for (const format of formats) {
    await button(format).click()
    names.push((await download(format)).name)
    // Chromium drops the eleventh download in one second.
    await sleep(120)
  }
  expect(formats.length).toBeGreaterThan(5)
  expect([...new Set(names)]).toEqual(names)
})
