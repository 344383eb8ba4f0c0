import { once } from 'node:events'
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { createServer } from 'vite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { convert } from '../../../dist/index.js'
import sprites from '../../../dist/bundlers/vite.js'
import { scratchApp, solid, startVite, until } from '../../support/app.js'

const [RED, GREEN] = [0xff0000, 0x00ff00]

/** The server's root is `game`, and it may read nothing else but the package. */
async function serve(files, { options, config, deny, links = {} } = {}) {
  const app = scratchApp(files)
  const path = (name) => join(app.root, name)
  for (const [link, target] of Object.entries(links)) symlinkSync(path(target), path(link))
  const vite = await startVite(path('game'), sprites(options), {
    ...config,
    server: { fs: { allow: [path('game')], deny } },
  })
  onTestFinished(async () => {
    await vite.server.close()
    app.remove()
  })
  async function get(url) {
    const response = await fetch(new URL(url, vite.url))
    return { status: response.status, text: await response.text() }
  }
  return { ...app, ...vite, path, get, read: (name) => readFileSync(path(name), 'utf8') }
}

test('reads nothing outside server.fs.allow, by real path', async () => {
  const game = await serve(
    {
      'game/hero.png': solid(RED),
      'game/pens.hex': 'ff0000\n',
      'game/.env': 'ff0000\n',
      'game/walk_1.png': solid(RED),
      'private/hero.png': solid(RED),
      'private/pens.hex': 'ff0000\n',
    },
    {
      links: {
        'game/link.hex': 'private/pens.hex',
        'game/link.png': 'private/hero.png',
        'game/walk_2.png': 'private/hero.png',
        'game/linked': 'private',
      },
    },
  )
  const allowed = await game.get('/hero.png?import&sprite=cpc&palette=./pens.hex')
  expect(allowed).toEqual({ status: 200, text: expect.stringContaining('fromBase64') })
  for (const url of [
    `/@fs${game.path('private/hero.png')}?import&sprite=cpc`,
    '/link.png?import&sprite=cpc',
    '/walk_1.png?import&sprite=cpc&series',
    ...['../private/pens.hex', '../private/none.hex', './link.hex', './linked/pens.hex', './.env'].map(
      (palette) => `/hero.png?import&palette=${encodeURIComponent(palette)}&sprite=cpc`,
    ),
  ]) {
    game.logged.length = 0
    const { status, text } = await game.get(url)
    expect([url, status >= 400, text.includes('fromBase64')]).toEqual([url, true, false])
    expect(game.logged.join()).toContain(url.includes('.env') ? 'server.fs.deny' : 'server.fs.allow')
  }
})

test('server.fs.deny wins over an import, and its names stay secret', async () => {
  const game = await serve(
    {
      'game/secret.png': solid(RED),
      'game/walk_1.png': solid(RED),
      'game/walk_secret.png': solid(RED),
      'game/run_1.png': solid(RED),
      'game/run_secret.png': solid(RED),
      'game/Run_secret.png': solid(RED),
      'game/main.js': "import './secret.png?sprite=cpc'",
    },
    { deny: ['*secret.png'] },
  )
  await game.get('/main.js')
  for (const url of ['/secret.png?import&', '/walk_1.png?import&series&', '/run_1.png?import&series&']) {
    const { status, text } = await game.get(`${url}sprite=cpc`)
    expect([url, status >= 400]).toEqual([url, true])
    expect(text).not.toMatch(/fromBase64|_secret/)
  }
  expect(game.logged.join()).toContain('server.fs.deny')
  expect(game.logged.join()).not.toContain('_secret')
})

test('a picture outside the list is refused again once no source imports it', async () => {
  const game = await serve({
    'art/hero.png': solid(RED),
    'game/main.js': "import '../art/hero.png?sprite=cpc'",
  })
  const isServed = async () =>
    (await game.get(`/@fs${game.path('art/hero.png')}?import&sprite=cpc`)).text.includes('fromBase64')
  expect(await isServed()).toBe(true)
  rmSync(game.path('game/main.js'))
  await until(async () => expect(await isServed()).toBe(false))
})

test('a refused atlas is served once a source imports it', async () => {
  const game = await serve({ 'art/atlas.png': solid(RED), 'game/main.js': '' })
  const getCrop = (crop) => game.get(`/@fs${game.path('art/atlas.png')}?import&sprite=cpc&crop=${crop}`)
  expect((await getCrop('0,0,4,4')).text).not.toContain('fromBase64')
  game.write('game/main.js', "import '../art/atlas.png?sprite=cpc&crop=4,0,4,4'")
  await until(() => expect(game.read('game/sprites.gen.d.ts')).toContain('crop=4,0,4,4'))
  expect((await getCrop('4,0,4,4')).text).toContain('fromBase64')
})

test.each([
  ['an edited import', 1, true],
  ['a computed URL', 4, false],
])('keeps and converts only the last queries of %s', async (_, keptCount, hasImporter) => {
  const game = await serve(
    { 'game/hero.png': solid(RED), 'game/main.js': '' },
    { options: { palettes: { all: { from: '*.png' } } } },
  )
  const { store, events } = game.server.config.plugins.find(({ api }) => api?.sprites).api.sprites
  const urlOf = (n) => `/hero.png?label=n${n}&palette=all&sprite=cpc`
  async function editImport(n) {
    game.write('game/main.js', `import '.${urlOf(n)}'`)
    await until(() => expect(game.read('game/sprites.gen.d.ts')).toContain(`label=n${n}`))
    await game.get('/main.js')
  }
  for (let n = 0; n < 10; n++) {
    if (hasImporter) await editImport(n)
    await game.server.transformRequest(urlOf(n))
  }
  await until(() => expect(store.spriteResults.size).toBe(keptCount))
  const modules = [
    ...game.server.environments.client.moduleGraph.getModulesByFile(game.path('game/hero.png')),
  ]
  expect(modules.filter(({ transformResult }) => transformResult)).toHaveLength(keptCount)

  const converted = []
  events.on('change', (id) => converted.push(id))
  game.write('game/hero.png', solid(RED, 8))
  await once(events, 'refresh')
  await until(() => expect(converted).toHaveLength(keptCount))
  expect((await game.server.transformRequest(urlOf(0))).code).toContain('"width":8')
})

test('a save during a request leaves no old sprite in the cache', async () => {
  const game = await serve({ 'game/hero.png': solid(RED) })
  const { watcher } = game.server.config.plugins.find(({ api }) => api?.sprites).api.sprites
  const { pluginContainer } = game.server.environments.client
  await game.server.watcher.close()
  const transform = pluginContainer.transform.bind(pluginContainer)
  vi.spyOn(pluginContainer, 'transform').mockImplementationOnce(async (...args) => {
    game.write('game/hero.png', solid(RED, 8))
    await watcher.check()
    return transform(...args)
  })
  const code = async () => (await game.server.transformRequest('/hero.png?sprite=cpc')).code
  expect(await code()).toContain('"width":16')
  expect(await code()).toContain('"width":8')
})

test.each([
  ['an atlas', 'crop=0,0,4,4', 'hero_1.png'],
  ["a palette's picture", 'palette=./pens.png', 'pens.png'],
  ['the folder of a series', 'series', 'hero_2.png'],
])('a new import sees a change to %s that no watcher has told of', async (_, option, changed) => {
  const app = scratchApp({ 'hero_1.png': solid(RED), 'pens.png': solid(RED) })
  const server = await createServer({
    root: app.root,
    configFile: false,
    logLevel: 'silent',
    plugins: [sprites()],
    server: { watch: null, ws: false },
  })
  onTestFinished(async () => {
    await server.close()
    app.remove()
  })
  const specifier = `hero_1.png?sprite=cpc&${option}`
  await server.ssrLoadModule(`/${specifier}`)
  app.write(changed, solid(GREEN))
  const { default: served } = await server.ssrLoadModule(`/${specifier}&label=new`)
  expect(served).toEqual(await convert(specifier, { root: app.root, onWarn() {} }))
})

test('serves, types and watches a picture outside the list that the code imports', async () => {
  const game = await serve({
    'art/hero.png': solid(RED),
    'game/main.js': "export { default } from '../art/hero.png?sprite=cpc'",
  })
  expect(game.read('game/sprites.gen.d.ts')).toContain('width: 16')
  const [, url] = /"(.*)"/.exec((await game.get('/main.js')).text)
  expect((await game.get(url)).text).toContain('"name":"../art/hero.png"')
  await until(() => expect(game.server.watcher.getWatched()[game.path('art')]).toContain('hero.png'))
  game.write('art/hero.png', solid(RED, 8))
  await until(async () => expect((await game.get(url)).text).toContain('"width":8'))
  expect(game.logged).toEqual([])
})

test('SSR gives what convert() gives, through aliases and globs, and follows edits', async () => {
  const game = await serve(
    {
      'game/art/hero.png': solid(RED),
      'game/pens.hex': '000000\nff0000\n',
      'game/main.js': `export { default as hero } from '~/hero.png?sprite=cpc&palette=../pens.hex'
        export const all = import.meta.glob('./art/*.png', { query: { sprite: 'cpc', rle: true }, eager: true, import: 'default' })`,
    },
    { config: { resolve: { alias: { '~': '/art' } } } },
  )
  const expected = (query) => convert(`art/hero.png?sprite=cpc&${query}`, { root: game.path('game') })
  const load = () => game.server.ssrLoadModule('/main.js')
  expect((await load()).all).toEqual({ './art/hero.png': await expected('rle') })
  expect((await load()).hero).toEqual(await expected('palette=../pens.hex'))
  expect(game.read('game/sprites.gen.d.ts')).toMatch(/"~\/hero.*\n.*width: 16/)
  game.write('game/pens.hex', 'ff0000\n000000\n')
  await until(async () => expect((await load()).hero).toEqual(await expected('palette=../pens.hex')))
  expect(game.logged).toEqual([])
})

test.each([
  ['./missing.png', /missing\.png, which main\.js imports, does not exist/],
  ['/logo.png', /public\/ cannot be imported/],
])('says why %s cannot be imported', async (path, message) => {
  const game = await serve({
    'game/public/logo.png': solid(RED),
    'game/main.js': `import '${path}?sprite=cpc'`,
  })
  await expect(game.server.ssrLoadModule('/main.js')).rejects.toThrow(message)
})

test('writes types and exports on start and on save, for files that no page has loaded', async () => {
  const exports = [
    { from: './title.png?sprite=cpc&palette=000000,ff0000,00ff00', format: 'bin', out: 'z80/title.bin' },
  ]
  const game = await serve(
    { 'game/title.png': solid(RED, 2, 1), 'game/hero.png': solid(RED) },
    { options: { exports } },
  )
  const exported = () => [...readFileSync(game.path('game/z80/title.bin'))]
  expect(exported()).toEqual([0xc0])
  expect(existsSync(game.path('game/sprites.gen.d.ts'))).toBe(false)

  game.write('game/title.png', solid(GREEN, 2, 1))
  await until(() => expect(exported()).toEqual([0x0c]))
  game.write('game/level.ts', "import hero from './hero.png?sprite=cpc'")
  await until(() => expect(game.read('game/sprites.gen.d.ts')).toContain('width: 16'))
  game.write('game/hero.png', solid(RED, 8))
  await until(() => expect(game.read('game/sprites.gen.d.ts')).toContain('width: 8'))
  game.write('game/level.ts', '')
  await until(() => expect(game.read('game/sprites.gen.d.ts')).not.toContain('hero'))
  expect(game.logged).toEqual([])
})

test('lists the loaded sprites and tells of changes, also after a restart', async () => {
  const game = await serve({ 'game/hero.png': solid(RED) })
  await game.server.restart()
  const { loaded, events } = game.server.config.plugins.find(({ api }) => api?.sprites).api.sprites
  const widths = []
  events.on('change', (_, { value }) => widths.push(value.sprite.width))
  await game.server.transformRequest('/hero.png?sprite=cpc')
  expect([...loaded.keys()]).toEqual([game.path('game/hero.png?sprite=cpc')])
  await until(() => expect(game.server.watcher.getWatched()[game.path('game')]).toContain('hero.png'))
  game.write('game/hero.png', solid(RED, 8))
  await until(() => expect(widths).toEqual([16, 8]))
})
