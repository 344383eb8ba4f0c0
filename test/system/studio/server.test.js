import { execFileSync, spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { get } from 'node:http'
import { join } from 'node:path'
import { build, createLogger } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { convert } from '../../../dist/index.js'
import sprites from '../../../dist/bundlers/vite.js'
import { COMMAND } from '../../support/command.js'
import { forkVite, gamePage, linkPackage, REPOSITORY, scratchApp, solid, until } from '../../support/app.js'
import { clientOf, importsOf, inspectedApp } from '../../support/inspector.js'
import { png, scratchFolder, seededRandom } from '../../support/pictures.js'

const HERO = { 'hero.png': solid(0xff0000), 'main.js': importsOf('./hero.png?sprite=cpc') }
const MACHINES = ['cpc', 'cpcplus', 'bbc', 'n64', 'vb', 'ohr']

function noise(width, height) {
  const random = seededRandom(1)
  return png(width, height, () => [0, 0xff0000, 0xffff00, 0xffffff][random(4)])
}

const respond = (url, headers) =>
  new Promise((resolve) => get(url, { headers }, (answer) => resolve(answer.resume())))

const filesIn = (root) =>
  readdirSync(root)
    .filter((name) => name !== 'node_modules')
    .map((name) => [name, statSync(join(root, name)).mtimeMs])

test.each(['/', '/my/game/'])('is served and announced under the base %s', async (base) => {
  const lines = []
  const customLogger = { ...createLogger('silent'), info: (line) => lines.push(line) }
  const { server, home, url } = await inspectedApp(HERO, { base, customLogger })
  server.printUrls()
  expect(lines.at(-1)).toContain(`${base}__sprites`)
  for (const address of [home, `${home}/`, new URL('/__sprites', url)]) {
    const [, script] = /src="(.*?)"/.exec(await (await fetch(address)).text())
    expect((await fetch(new URL(script, address))).headers.get('content-type')).toBe('text/javascript')
    const styles = new URL('frame.css', new URL(script, address))
    expect((await fetch(styles)).headers.get('content-type')).toBe('text/css')
  }
  expect(await (await fetch(`${home}-sheet`)).text()).not.toContain('Studio')
})

test('is absent from builds', async () => {
  const app = scratchApp({ ...HERO, ...gamePage("import hero from './hero.png?sprite=cpcplus'") })
  onTestFinished(app.remove)
  const { output } = await build({
    root: app.root,
    logLevel: 'silent',
    plugins: [sprites()],
    build: { write: false },
  })
  expect(output.map(({ fileName }) => fileName)).toHaveLength(2)
  expect(output.map(({ code, source }) => code ?? source).join()).not.toMatch(/__sprites|studio/i)
})

test('works from the packed package', async () => {
  const app = scratchFolder({
    ...HERO,
    'serve.mjs': `import { createServer } from 'vite'
      import sprites from 'unplugin-retro-sprite/vite'
      const server = await createServer({ logLevel: 'silent', plugins: [sprites()], server: { port: 0, host: '127.0.0.1' } })
      await server.listen()
      const text = async (route) => (await fetch(server.resolvedUrls.local[0] + '__sprites/' + route)).text()
      const [{ key }] = JSON.parse(await text('project')).sprites
      const { encoding } = JSON.parse(await text('sprite?' + new URLSearchParams({ key, query: 'sprite=cpc&rle' })))
      console.log(encoding, (await text('web/main.js')).includes('import'))
      await server.close()`,
  })
  onTestFinished(app.remove)
  const run = (cwd, ...command) =>
    execFileSync(command[0], command.slice(1), { cwd, encoding: 'utf8', stdio: 'pipe' }).trim()
  const tarball = run(REPOSITORY, 'npm', 'pack', '--ignore-scripts', '--pack-destination', app.root)
    .split('\n')
    .at(-1)
  const { dependencies } = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8'))
  for (const name of ['vite', ...Object.keys(dependencies)])
    linkPackage(app.root, name, join(REPOSITORY, 'node_modules', name))
  run(app.root, 'tar', 'xzf', tarball, '-C', 'node_modules')
  run(app.root, 'mv', 'node_modules/package', 'node_modules/unplugin-retro-sprite')
  expect(run(app.root, process.execPath, 'serve.mjs')).toBe('rle true')
})

test.each([{}, { dts: false }])('lists imports that no page has loaded, given %o', async (options) => {
  const { ask, write } = await inspectedApp(
    {
      'new.png': solid(0xff0000),
      'a.js': importsOf('./new.png?sprite=cpc&rle', './gone.png?sprite=cpc', './new.png?preset=other'),
      'sub/b.js': importsOf('../new.png?rle&sprite=cpc'),
    },
    { options },
  )
  expect((await ask('project')).sprites).toMatchObject([
    { name: 'gone.png', error: expect.stringContaining('does not exist') },
    { name: 'new.png', importers: ['a.js', 'sub/b.js'], binding: 'sprite_new', facts: { encoding: 'rle' } },
  ])
  write('gone.png', solid(0xffffff))
  await until(async () =>
    expect((await ask('project')).sprites.map(({ error }) => error)).toEqual([undefined, undefined]),
  )
})

test('a deleted picture that an alias or a root path imports is said not to exist', async () => {
  const app = await inspectedApp({
    'src/a.png': solid(0xff0000),
    'src/b.png': solid(0xff0000),
    'main.js': importsOf('/src/a.png?sprite=cpc', '@/b.png?sprite=cpc'),
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  })
  const listed = async () => (await app.ask('project')).sprites.map(({ name, error }) => [name, error])
  expect(await listed()).toEqual([
    ['src/a.png', undefined],
    ['src/b.png', undefined],
  ])
  for (const name of ['a', 'b']) rmSync(join(app.root, `src/${name}.png`))
  await until(async () =>
    expect(await listed()).toEqual([
      ['src/a.png', '/src/a.png does not exist. Check the path.'],
      ['src/b.png', '@/b.png does not exist. Check the path.'],
    ]),
  )
})

test('lists the files of a glob once they are loaded, and drops an import that is edited away', async () => {
  const glob = "export const all = import.meta.glob('./tiles/*.png', { query: '?sprite=vb', eager: true })"
  const { ask, write, server } = await inspectedApp({
    ...HERO,
    'tiles/a.png': solid(0xff0000),
    'glob.js': glob,
  })
  const paths = async () => (await ask('project')).sprites.map(({ path }) => path)
  for (const module of ['/main.js', '/glob.js']) await server.transformRequest(module)
  await until(async () => expect(await paths()).toEqual(['./hero.png', './tiles/a.png']))
  write('main.js', '')
  await until(async () => expect(await paths()).toEqual(['./tiles/a.png']))
})

test("adds up each machine's limits", async () => {
  const { ask } = await inspectedApp({
    'red.png': solid(0xff0000, 32, 16),
    'white.png': solid(0xffffff),
    'main.js': importsOf(
      ...MACHINES.flatMap((machine) =>
        ['red', 'white'].map(
          (name) => `./${name}.png?sprite=${machine}${machine === 'n64' ? '&format=rgba16' : ''}`,
        ),
      ),
    ),
  })
  const { machines } = await ask('project')
  const rows = machines.map(({ title, budget }) => [
    title,
    budget.map(({ used, limit }) => `${used}/${limit}`),
  ])
  expect(Object.fromEntries(rows)).toEqual({
    'Amstrad CPC': ['384/49152', '2/16'],
    'Amstrad Plus': ['768/49152', '2/15', '3/16'],
    'BBC Micro': ['192/18944', '2/4'],
    'Nintendo 64': ['1536/4194304', '1024/4096'],
    OHRRPGCE: ['2/255'],
    'Virtual Boy': [`${12 * 16 + 12 * 2 + 2 * 4}/16777216`, '12/2046'],
  })
})

test.each(MACHINES)('gives every %s format as the command writes it, and writes nothing', async (machine) => {
  const specifier = `./hero.png?sprite=${machine}${{ n64: '&format=ci4', ohr: '&layout=portrait' }[machine] ?? ''}`
  const files = {
    'hero.png': solid(0xff0000, ...(machine === 'ohr' ? [50, 50] : [])),
    'main.js': importsOf(specifier),
  }
  const { ask, keyOf, root } = await inspectedApp(files)
  const elsewhere = scratchFolder(files)
  onTestFinished(elsewhere.remove)
  const before = filesIn(root)
  const key = await keyOf('hero')
  const compared = []
  for (const { name: format } of (await ask('sprite', { key })).formats) {
    const { files: got, error } = await ask('export', { key, format, options: 'out=./written.bin' })
    const command = [COMMAND, 'export', specifier, '--format', format, '-o', `${format}/`]
    const { stderr, status } = spawnSync(process.execPath, command, { cwd: elsewhere.root, encoding: 'utf8' })
    expect({ status, stderr }).toMatchObject({ status: error ? 1 : 0 })
    if (error) continue
    const folder = join(elsewhere.root, format)
    const wanted = readdirSync(folder).map((name) => ({
      name,
      base64: readFileSync(join(folder, name), 'base64'),
    }))
    expect(got.toSorted((a, b) => (a.name < b.name ? -1 : 1))).toEqual(wanted)
    compared.push(format)
  }
  expect(compared).toEqual(expect.arrayContaining(['bin', 'json', 'png', 'c']))
  expect(filesIn(root)).toEqual(before)
})

test("an edited query uses the project's config, and gives what convert() does", async () => {
  const { ask, keyOf, root } = await inspectedApp({
    ...HERO,
    'other.png': solid(0x0000ff),
    'retro-sprite.config.ts':
      "export default { presets: { runs: { sprite: 'cpc', rle: true } }, palettes: { all: { from: ['*.png'] } } }",
  })
  const report = await ask('sprite', { key: await keyOf('hero'), query: 'preset=runs&palette=all' })
  const sprite = await convert(join(root, 'hero.png?sprite=cpc&rle'))
  expect(report).toMatchObject({ encoding: 'rle', cost: sprite.cost, pens: [{ source: '#ff0000', pen: 2 }] })
})

test('reads nothing outside server.fs.allow', async () => {
  const outside = scratchFolder({ 'secret.hex': '123456\n', 'secret.png': solid(0x123456) })
  onTestFinished(outside.remove)
  const { ask, keyOf, root, home } = await inspectedApp({
    ...HERO,
    'own.hex': '123456\n',
    '.env': '123456\n',
  })
  symlinkSync(join(outside.root, 'secret.hex'), join(root, 'link.hex'))
  const key = await keyOf('hero')
  const up = `../${outside.root.split('/').at(-1)}`
  expect(await ask('sprite', { key, query: 'sprite=cpc&palette=./own.hex' })).not.toHaveProperty('error')

  const queries = [
    ...[`${up}/secret.hex`, `${up}/absent.hex`, './link.hex', './.env'].map(
      (path) => `sprite=cpc&palette=${path}`,
    ),
    `sprite=cpc&sheet=${up}/secret.hex`,
    `sprite=vb&right=${up}/secret.png`,
  ]
  for (const route of ['sprite', 'encodings', 'export']) {
    for (const query of queries) {
      expect((await ask(route, { key, query, format: 'bin' })).error).toContain(
        query.includes('.env') ? 'server.fs.deny' : 'server.fs.allow',
      )
    }
    const named = await ask(route, { key: `${up}/secret.png?sprite=cpc`, format: 'bin' })
    expect(named).toEqual({ error: 'The project does not import this sprite.' })
  }
  const { files } = await ask('export', { key, format: 'bin', options: `from=${up}/secret.png?sprite=cpc` })
  expect(files.map(({ name }) => name)).toEqual(['hero.bin'])
  for (const route of ['web/..%2Ftasks.js', 'studio/server/routes.js', 'studio/tasks.js', 'web/absent.js']) {
    expect((await fetch(`${home}/${route}`)).status).toBe(404)
  }
})

test('an edited query obeys server.fs.deny, and may use imported pictures from anywhere', async () => {
  const outside = scratchFolder({ 'far.png': solid(0xff0000), 'far.hex': '123456\n' })
  onTestFinished(outside.remove)
  const up = `../${outside.root.split('/').at(-1)}`
  const { ask, keyOf } = await inspectedApp(
    { ...HERO, 'far.js': importsOf(`${up}/far.png?sprite=cpc`), 'art/Private.hex': '123456\n' },
    { server: { fs: { deny: ['private.*'] } } },
  )
  const errorOf = async (name, query) => (await ask('sprite', { key: await keyOf(name), query })).error
  expect(await errorOf('far', 'sprite=bbc')).toBeUndefined()
  expect(await errorOf('hero', `sprite=vb&right=${up}/far.png`)).toBeUndefined()
  expect(await errorOf('far', 'sprite=cpc&palette=./far.hex')).toContain('far.hex is not among the files')
  expect(await errorOf('hero', 'sprite=cpc&palette=./art/Private.hex')).toContain(
    'Private.hex: server.fs.deny refuses',
  )
})

test("obeys the dev server's host and origin rules, and takes only GET", async () => {
  const { home } = await inspectedApp(HERO, { server: { allowedHosts: ['friend.test'] } })
  for (const address of [home, `${home}/project`, `${home}/thumbnail`]) {
    expect((await respond(address, { host: 'stranger.test' })).statusCode).toBe(403)
    expect((await respond(address, { host: 'friend.test' })).statusCode).toBe(200)
    const allowed = async (origin) =>
      (await respond(address, { origin })).headers['access-control-allow-origin']
    expect(await allowed('http://stranger.test')).toBeUndefined()
    expect(await allowed('http://localhost:3000')).toBe('http://localhost:3000')
    expect((await fetch(address, { method: 'POST' })).status).toBe(405)
  }
})

test('a slow comparison holds up neither the list, a save, an edit nor the next comparison', async () => {
  const { ask, keyOf, write } = await inspectedApp({
    ...HERO,
    'big.png': noise(1024, 1024),
    'big.js': importsOf('./big.png?sprite=cpc&frame=32x32'),
  })
  const [big, key] = [await keyOf('big'), await keyOf('hero')]
  expect((await ask('encodings', { key: big })).hasMore).toBe(true)
  const leave = new AbortController()
  const slow = ask('encodings', { key: big, all: '' }, leave.signal).catch(({ name }) => name)
  write('hero.png', solid(0xff0000, 8, 8))
  await until(async () => expect((await ask('project')).sprites[1].facts.width).toBe(8))
  expect((await ask('sprite', { key, query: 'sprite=bbc' })).machine).toBe('bbc')
  leave.abort()
  expect(await slow).toBe('AbortError')
  expect((await ask('encodings', { key })).encodings.map(({ name }) => name)).toContain('compiled')
})

test("edited queries leave nothing in the server's memory", async () => {
  const app = scratchApp({ ...HERO, 'hero.png': noise(128, 128) })
  const server = await forkVite(app.root)
  onTestFinished(async () => {
    await server.stop()
    rmSync(app.root, { recursive: true })
  })
  const { ask, keyOf } = clientOf(server.url)
  const key = await keyOf('hero')
  async function edit(from, to) {
    for (let n = from; n < to; n++) {
      expect((await ask('sprite', { key, query: `sprite=cpc&label=${'x'.repeat(8000)}${n}` })).width).toBe(
        128,
      )
    }
  }
  await edit(0, 110)
  const before = await server.memory()
  await edit(110, 410)
  // Keeping the queries alone would take 2.4 MB.
  expect((await server.memory()) - before).toBeLessThan(1.5e6)
})
