/** The plugin among others in esbuild, where the first one to answer for a file is the only one asked. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { context } from 'esbuild'
import { expect, onTestFinished, test } from 'vitest'
import sprites from '../../../dist/bundlers/esbuild.js'
import { scratchApp, solid, until } from '../../support/app.js'

const [RED, GREEN] = [0xff0000, 0x00ff00]
const CONFIG = 'retro-sprite.config.json'

const renameGreeting = {
  name: 'rename-greeting',
  setup: (build) =>
    build.onLoad({ filter: /\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('GREETING', 'hello'),
    })),
}

async function start(files, plugins) {
  const app = scratchApp(files)
  const bundler = await context({
    absWorkingDir: app.root,
    entryPoints: ['main.js'],
    outdir: 'out',
    bundle: true,
    format: 'esm',
    logLevel: 'silent',
    plugins,
  })
  onTestFinished(async () => {
    await bundler.dispose()
    app.remove()
  })
  return { app, bundler, read: (path) => readFileSync(join(app.root, path)) }
}

test.each([
  ['before', () => [renameGreeting, sprites()]],
  ['after', () => [sprites(), renameGreeting]],
])('a plugin that is listed %s it loads every file that it asks for', async (_place, plugins) => {
  const { bundler, read } = await start(
    {
      'hero.png': solid(RED),
      'other.js': `export const other = 'GREETING from other'`,
      'main.js': `export { default } from './hero.png?sprite=cpc'
        export { other } from './other.js'
        export const main = 'GREETING from main'`,
    },
    plugins(),
  )
  await bundler.rebuild()
  expect(String(read('out/main.js')).match(/\w+ from (main|other)/g)).toEqual([
    'hello from other',
    'hello from main',
  ])
})

test('listed last, it follows the exports of code that imports no sprite', async () => {
  const exports = [{ from: './hero.png?sprite=cpc&palette=./pens.hex', format: 'bin', out: 'hero.bin' }]
  const files = { 'hero.png': solid(RED), 'pens.hex': 'ff0000\n00ff00\n', 'main.js': 'export default 1' }
  const { app, bundler, read } = await start(files, [sprites({ exports })])
  await bundler.watch()
  await until(() => expect(read('hero.bin')[0]).toBe(0))
  app.write('hero.png', solid(GREEN))
  await until(() => expect(read('hero.bin')[0]).toBe(0xc0))
})

test('listed first, it recovers from a broken config whose presets it never knew', async () => {
  const files = {
    'hero.png': solid(RED),
    [CONFIG]: '{ "presets": ',
    'main.js': `export { default } from './hero.png?preset=wide'`,
  }
  const failures = []
  const report = {
    name: 'report',
    setup: (build) => build.onEnd(({ errors }) => void failures.push(...errors)),
  }
  const { app, bundler, read } = await start(files, [sprites(), report])
  await bundler.watch()
  await until(() => expect(failures[0].text).toContain(CONFIG))
  app.write(CONFIG, '{ "presets": { "wide": { "sprite": "cpc" } } }')
  await until(() => expect(String(read('out/main.js'))).toContain('hero.png'))
})
