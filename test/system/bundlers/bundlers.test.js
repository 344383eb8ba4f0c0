import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { convert } from '../../../dist/index.js'
import { scratchApp, solid, until } from '../../support/app.js'
import { bundlers } from '../../support/bundlers.js'
import { png, renderedColors } from '../../support/pictures.js'

const CLEAN = { errors: [], warnings: [] }
const [RED, GREEN, BLUE, WHITE] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff]
const hero = png(32, 16, (x, y) => [RED, BLUE, 0xff00ff][(x + y) % 3])

const untilIdle = (builds) =>
  until(async () => {
    const { length } = builds
    await sleep(1200)
    expect(builds).toHaveLength(length)
  })

describe.each(Object.keys(bundlers))('%s', (name) => {
  async function bundle(files, { watch, options, started } = {}) {
    const app = scratchApp(files)
    const builds = []
    const stop = await bundlers[name]({
      root: app.root,
      watch,
      options,
      started: () => started?.(app),
      ended: (build) => builds.push(build),
    })
    onTestFinished(async () => {
      await stop()
      app.remove()
    })
    await until(() => expect(builds).not.toEqual([]))
    const read = (path) => readFileSync(join(app.root, path), 'utf8')
    const run = () =>
      import(`data:text/javascript;base64,${Buffer.from(read('out/main.js')).toString('base64')}`)
    return { app, builds, read, run }
  }

  test('exports into the output folder outlast each build', async () => {
    const exports = [{ from: 'red.png?sprite=cpc', out: 'out/data/red.asm' }]
    const files = { 'red.png': png(2, 1, () => RED), 'main.js': 'export default 1' }
    const { app, builds, read } = await bundle(files, { watch: true, options: { exports } })
    expect(builds[0]).toEqual(CLEAN)
    expect(read('out/data/red.asm')).toContain('red:')

    // A watcher that is not ready yet misses a save, and webpack does not build while saves keep coming.
    await until(async () => {
      app.write('main.js', 'export default 12345')
      await until(() => expect(read('out/main.js')).toContain('12345'), Date.now() + 2000)
    })
    await until(() => expect(read('out/data/red.asm')).toContain('red:'))
  })

  test("an export does not replace a user's file", async () => {
    const exports = [{ from: 'hero.png?sprite=cpc', out: 'main.asm' }]
    const files = { 'hero.png': hero, 'main.asm': 'mine', 'main.js': 'export default 1' }
    const { builds, read } = await bundle(files, { options: { exports } })
    expect(builds[0].errors.join()).toContain('main.asm: an export would overwrite')
    expect(read('main.asm')).toBe('mine')
  })

  test("a tileset's CHARs are in the bundle once, and each member has its own copy", async () => {
    const specifiers = ['a', 'b', 'c'].map((member) => `./art/${member}.png?sprite=vb&tileset=walls`)
    const config = { tilesets: { walls: ['./art/*.png'] } }
    const stripes = (step) => png(16, 8, (x, y) => ((x + y) % step ? RED : 0x550000))
    const { app, builds, read, run } = await bundle({
      'art/a.png': stripes(3),
      'art/b.png': stripes(4),
      'art/c.png': stripes(5),
      'retro-sprite.config.json': JSON.stringify(config),
      'main.js': `${specifiers.map((specifier, n) => `import s${n} from '${specifier}'`).join('\n')}
        export default [s0, s1, s2]`,
    })
    expect(builds[0]).toEqual(CLEAN)
    const sprites = (await run()).default
    for (const [n, specifier] of specifiers.entries())
      expect(sprites[n]).toEqual(await convert(specifier, { root: app.root, config }))
    expect(sprites[0].data).not.toBe(sprites[1].data)
    expect(read('out/main.js').split(Buffer.from(sprites[0].data).toString('base64'))).toHaveLength(2)
  })

  test('a large picture keeps its bytes, with every letter that spells them', async () => {
    const specifier = './big.png?sprite=ohr&bits=8'
    const shade = (x, y) => 0x010101 * (x < 16 ? 1 + ((y * 16 + x) % 200) : 255)
    const { app, builds, read, run } = await bundle({
      'big.png': png(128, 64, shade),
      'main.js': `export { default } from '${specifier}'`,
    })
    expect(builds[0]).toEqual(CLEAN)
    const { data } = (await run()).default
    expect(data).toEqual((await convert(specifier, { root: app.root })).data)
    expect(read('out/main.js')).not.toContain(Buffer.from(data).toString('base64'))
  })

  test('gives what convert() gives, however the import is written', async () => {
    const specifiers = [
      './hero.png?sprite=cpcplus&rle&frame=16x16',
      './art/my héro/HERO.PNG?key=#ff00ff&sprite=cpc',
      './art/my héro/HERO.PNG?sprite=cpc&key=ff00ff&palette=../../pens.hex',
      './hero.png?frame=16x16&sprite=cpc&names=a.json,b.txt',
      './hero.data?preset=wide',
      'pack/hero.png?sprite=cpc&mode=1',
    ]
    const config = { presets: { wide: { sprite: 'cpc', mode: 1 } } }
    const { app, builds, read, run } = await bundle(
      {
        'hero.png': hero,
        'hero.data': hero,
        'art/my héro/HERO.PNG': hero,
        'node_modules/pack/hero.png': hero,
        'node_modules/pack/package.json': '{}',
        'pens.hex': '000000\n0000ff\nff0000\n',
        'unused.png': solid(RED),
        'main.js': `${specifiers.map((specifier, n) => `import s${n} from '${specifier}'`).join('\n')}
          import unused from './unused.png?sprite=cpc&rle'
          import { createScreen } from 'unplugin-retro-sprite/runtime/cpcplus'
          export const sprites = [${specifiers.map((_, n) => `s${n}`).join()}], screen = createScreen()
          screen.draw(s0, 0, 0)`,
      },
      { options: config },
    )
    expect(builds).toEqual([CLEAN])
    const { sprites, screen } = await run()
    const paths = specifiers.map((specifier) => specifier.replace(/^pack/, 'node_modules/pack'))
    expect(sprites).toEqual(await Promise.all(paths.map((path) => convert(path, { root: app.root, config }))))
    expect(renderedColors(screen)[0]).toBe(RED)
    expect(read('out/main.js')).not.toMatch(/"unused\.png"|`unused\.png`/)
    expect(read('sprites.gen.d.ts').match(/frameCount/g)).toHaveLength(specifiers.length + 1)
  })

  test('leaves plain pictures and other presets alone', async () => {
    const { builds, run } = await bundle({
      'hero.png': hero,
      'main.js': `export { default as plain } from './hero.png'
        export { default as other } from './hero.png?preset=thumbnail'`,
    })
    expect(builds).toEqual([CLEAN])
    const { plain, other } = await run()
    for (const url of [plain, other]) expect(url).toMatch(/^data:image\/png/)
  })

  test('reports a bad option once, and passes warnings on', async () => {
    const { builds } = await bundle({
      'hero.png': hero,
      'main.js': `export { default } from './hero.png?sprite=cpc&rel'`,
    })
    expect(builds[0].errors).toEqual([
      expect.stringContaining('hero.png: rel is not an option here. Did you mean rle?'),
    ])
    const warned = await bundle({
      'hero.png': hero,
      'main.js': `export { default } from './hero.png?sprite=cpc&mode=2'`,
    })
    expect(warned.builds).toEqual([{ errors: [], warnings: [expect.stringContaining('hero.png: ')] }])
  })

  test('shows a save that is made during a build, the first or a later one', async () => {
    const saves = [GREEN, BLUE]
    const { run } = await bundle(
      { 'hero.png': solid(RED), 'main.js': `export { default } from './hero.png?sprite=cpc'` },
      { watch: true, started: (app) => saves.length > 0 && app.write('hero.png', solid(saves.shift())) },
    )
    await until(async () => expect((await run()).default.palette).toContain(BLUE))
  })

  test("follows a palette's new picture, though it brought no new color", async () => {
    const { app, builds, run } = await bundle(
      { 'art/a.png': solid(RED), 'main.js': `export { default } from './art/a.png?sprite=cpc&palette=all'` },
      { watch: true, options: { palettes: { all: { from: 'art/*.png' } } } },
    )
    await untilIdle(builds)
    app.write('art/b.png', solid(RED))
    await untilIdle(builds)
    app.write('art/b.png', solid(WHITE))
    await until(async () => expect((await run()).default.palette).toContain(WHITE))
  })

  test('watches pictures, palettes, series, globs and the config, and recovers from damage', async () => {
    const { app, builds, read, run } = await bundle(
      {
        'hero.png': solid(RED),
        'pens.hex': 'ff0000\n00ff00\n',
        'walk_1.png': solid(RED),
        'art/a.png': solid(RED),
        'art/more/notes.txt': '',
        'main.js': `export { default as hero } from './hero.png?sprite=cpc&palette=./pens.hex'
          export { default as walk } from './walk_1.png?sprite=cpc&series'
          export { default as tile } from './art/a.png?sprite=cpc&palette=all'`,
      },
      {
        watch: true,
        options: {
          palettes: { all: { from: 'art/**/*.png' } },
          exports: [{ from: './hero.png?sprite=cpc&palette=./pens.hex', format: 'bin', out: 'z80/hero.bin' }],
        },
      },
    )
    function expectAfter(edit, check) {
      edit()
      return until(check)
    }
    const expectBuilt = (edit, pick, expected) =>
      expectAfter(edit, async () => {
        expect(builds.at(-1)).toEqual(CLEAN)
        expect(pick(await run())).toEqual(expected)
      })
    const save = (path, contents) => () => app.write(path, contents)
    const remove = (path) => () => rmSync(join(app.root, path), { force: true })
    const firstByte = ({ hero }) => hero.data[0]
    const config = 'retro-sprite.config.json'

    await expectBuilt(save('hero.png', solid(GREEN)), firstByte, 0xc0)
    expect(readFileSync(join(app.root, 'z80/hero.bin'))[0]).toBe(0xc0)
    await expectBuilt(save('pens.hex', '00ff00\nff0000\n'), firstByte, 0)
    await expectAfter(save('hero.png', 'damaged'), () =>
      expect(builds.at(-1).errors.join()).toContain('hero.png'),
    )
    await expectBuilt(save('hero.png', solid(RED)), firstByte, 0xc0)

    await expectBuilt(save('walk_2.png', solid(BLUE)), ({ walk }) => walk.frames.length, 2)
    expect(read('sprites.gen.d.ts')).toContain('frameCount: 2')
    await expectBuilt(remove('walk_2.png'), ({ walk }) => walk.frames.length, 1)
    // The save starts a build before the folder is next polled.
    await expectBuilt(
      () => ['hero.png', 'walk_2.png'].forEach((path) => app.write(path, solid(GREEN))),
      ({ walk }) => walk.frames.length,
      2,
    )
    await expectBuilt(save('art/more/b.png', solid(WHITE)), ({ tile }) => tile.palette.includes(WHITE), true)

    const mode = ({ hero }) => hero.mode
    await expectBuilt(save(config, '{ "defaults": { "cpc": { "mode": 1 } } }'), mode, 1)
    await expectAfter(save(config, '{ "defaults": '), () =>
      expect(builds.at(-1).errors.join()).toContain(config),
    )
    await expectBuilt(save(config, '{ "defaults": { "cpc": { "mode": 2 } } }'), mode, 2)
    await expectBuilt(remove(config), mode, 0)

    // Its own output lies in a watched folder, and must not keep it building.
    await untilIdle(builds)
  })
})
