/** A dev server that has slow work to do. */
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createLogger } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import sprites from '../../../dist/bundlers/vite.js'
import { scratchApp, solid, startVite, until } from '../../support/app.js'
import { noisySheet } from '../../support/tasks.js'

const HERO = 'hero.png?sprite=cpc'

test("a small project's declarations and exports are there once it listens", async () => {
  const app = scratchApp({ 'hero.png': solid(0xff0000), 'main.js': `import './${HERO}'` })
  const { server } = await startVite(app.root, sprites({ exports: [{ from: HERO, out: 'hero.bin' }] }))
  const exist = ['sprites.gen.d.ts', 'hero.bin'].map((name) => existsSync(join(app.root, name)))
  await server.close()
  app.remove()
  expect(exist).toEqual([true, true])
})

test('it listens, logs its progress, and shows a save and its type, all while an export and a page compile', async () => {
  const slow = 'slow.png?sprite=cpc&mode=0&frame=16x16&compiled&preshift&optimize=speed'
  const app = scratchApp({
    'hero.png': solid(0xff0000),
    'slow.png': noisySheet(1000, 1),
    'main.js': `import './${HERO}'\nimport './${slow}&erase'`,
  })
  const said = []
  const customLogger = { ...createLogger('silent'), info: (message) => said.push(message) }
  const plugin = sprites({ exports: [{ from: slow, out: 'slow.bin' }] })
  const { server, url } = await startVite(app.root, plugin, { customLogger })
  onTestFinished(async () => {
    await server.close()
    app.remove()
  })
  const get = async (specifier) => (await fetch(`${url}${specifier}&import`)).text()

  get(`${slow}&erase`).catch(() => {})
  const before = await get(HERO)
  await until(() => expect(said.join()).toMatch(/slow\.png: compiling, \d+% done/))
  app.write('hero.png', solid(0xff0000, 24))
  await until(async () => expect(await get(HERO)).not.toBe(before))
  await until(() => expect(readFileSync(join(app.root, 'sprites.gen.d.ts'), 'utf8')).toContain('width: 24'))
  expect(existsSync(join(app.root, 'slow.bin'))).toBe(false)
})

test('closing it ends its slow work, and so its process', () => {
  const from = 'slow.png?sprite=cpc&mode=0&frame=16x16&compiled&preshift&optimize=speed'
  const app = scratchApp({
    'slow.png': noisySheet(1000, 2),
    'serve.js': `
      import { createServer } from ${JSON.stringify(import.meta.resolve('vite'))}
      import sprites from 'unplugin-retro-sprite/vite'
      const plugins = [sprites({ exports: [{ from: '${from}', out: 'slow.bin' }] })]
      const server = await createServer({ plugins, server: { port: 0, host: '127.0.0.1' } })
      await server.listen()
      await server.close()`,
  })
  onTestFinished(app.remove)
  const result = spawnSync(process.execPath, ['serve.js'], { cwd: app.root, encoding: 'utf8' })
  expect(result).toMatchObject({ status: 0, stderr: '' })
  expect(existsSync(join(app.root, 'slow.bin'))).toBe(false)
})
