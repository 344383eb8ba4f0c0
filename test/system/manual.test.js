/** Every example and link in the manual. docs/testing.md says what is done with each kind of block. */
import { existsSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { describe, expect, test } from 'vitest'
import { convert } from '../../dist/index.js'
import { loadConfig } from '../../src/project/config-file.ts'
import { createScreen } from '../../dist/runtime/cpc/index.js'
import manifest from '../../package.json' with { type: 'json' }
import { REPOSITORY, solid } from '../support/app.js'
import { program } from '../support/programs.js'
import { createZ80 } from '../support/z80.js'
import { artFor } from '../support/manual/art.js'
import { pages } from '../support/manual/pages.js'
import { buildAndRun, colorsShown, COMPILER_OPTIONS, projectFor } from '../support/manual/project.js'
import { followTutorial } from '../support/manual/tutorial.js'

const TSC = join(REPOSITORY, 'node_modules/.bin/tsc')
const read = (...path) => readFileSync(join(REPOSITORY, ...path), 'utf8')

const pageNamed = (name) => pages.find((page) => page.name === name)

async function expectProgram(block, page) {
  const { code, file = 'main.ts' } = block
  const app = projectFor(block, page, { [file]: code })
  if (file.startsWith('playground/'))
    app.write('playground/shell/scene.ts', read('playground/shell/scene.ts'))
  if (code.includes('.reld?')) {
    const exporter = page.blocks.find((other) => other.language === 'sh' && other.code.includes('.reld'))
    app.run('bash', '-ec', exporter.code)
  }
  app.run('retro-sprite', 'types')
  app.run(TSC)
  // The bundler's config is used by the page's other programs, and by this one.
  if (file === 'vite.config.ts') {
    app.write('a.png', solid(0))
    app.write('a.js', "import a from './a.png?sprite=cpc'\nconsole.log(a.machine)")
    expect(await buildAndRun(app, 'a.js')).toBe('cpc\n')
    return
  }
  app.write(file, code.replace(/.*@ts-expect-error.*\n.*/g, ''))
  const printed = await buildAndRun(app, file)
  if (/^\s*present\(/m.test(code) && !code.includes('export default')) {
    expect(colorsShown(printed)).toBeGreaterThan(1)
  }
}

async function expectConfig(block, page) {
  const app = projectFor(block, page, { [`retro-sprite.config.${block.language}`]: block.code })
  if (block.language === 'ts') app.run(TSC)
  const { config } = await loadConfig(app.root)
  const picture = Object.keys(artFor(block.code)).find((path) => path.endsWith('.png')) ?? 'a.png'
  app.write('a.png', solid(0xff0000))
  const queries = [
    ...Object.keys(config.defaults ?? {}).map((name) => `sprite=${name}`),
    ...Object.keys(config.presets ?? {}).map((name) => `preset=${name}`),
    ...Object.keys(config.palettes ?? {}).map((name) => `sprite=cpc&palette=${name}`),
    ...Object.keys(config.layouts ?? {}).map((name) => `sprite=cpc&layout=${name}`),
    ...Object.keys(config.tilesets ?? {}).map((name) => `sprite=vb&tileset=${name}`),
  ]
  for (const query of queries) await convert(`${picture}?${query}`, { root: app.root, onWarn() {} })
  if (config.exports) app.run('retro-sprite', 'export')
  expect(queries.length + (config.exports?.length ?? 0)).toBeGreaterThan(0)
}

function expectTsconfig(block, page) {
  const { compilerOptions } = JSON.parse(block.code)
  projectFor(block, page, {
    'tsconfig.json': JSON.stringify({ compilerOptions: { ...COMPILER_OPTIONS, ...compilerOptions } }),
    'main.ts': "import hero from './hero.png?sprite=cpcplus&rle'\nhero.machine satisfies 'cpcplus'",
  }).run(TSC)
}

function expectShell(block, page) {
  const scripts = Array.from(block.code.matchAll(/^npm (?:run )?([\w:]+)/gm), ([, name]) => name)
  const packages = /^sudo apt-get install (.*)/.exec(block.code)?.[1]
  if (scripts.length > 0)
    return expect(Object.keys(manifest.scripts)).toEqual(expect.arrayContaining(scripts))
  if (packages) return expect(read('.ci/run')).toContain(`  ${packages}\n`)
  const headless = `mame() {
    HOME=. SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy '${program('mame')}' "$@" -video none -sound none -seconds_to_run 1
  }`
  projectFor(block, page).run('bash', '-ec', `${headless}\n${block.code}`)
}

/** Each binary that a Makefile builds must put the example's sprite on a CPC's screen. */
async function expectMakefile(block, page) {
  const app = projectFor(block, page, { Makefile: block.code })
  app.run(program('make'))
  app.run(program('make'), '--question')
  for (const [, name] of block.code.matchAll(/^(\S+\.bin):/gm)) {
    const sprite = await convert(/'(.*\?.*)'/.exec(block.code)[1], { root: app.root })
    const screen = createScreen()
    screen.draw({ ...sprite, codec: sprite.codec, pinned: true }, 0, 0)
    const z80 = createZ80()
    z80.memory.set(readFileSync(join(app.root, name)), 0x4000)
    Object.assign(z80.registers, { pc: 0x4000, sp: 0xc000 - 256 })
    for (let steps = 0; steps < 10_000; steps++) z80.step()
    expect(z80.memory.subarray(0xc000)).toEqual(screen.memory)
  }
}

const expectBuiltByMake = ({ file }, { blocks }) =>
  expect(blocks.find(({ language }) => language === 'make').code).toContain(file.replace(/\.c$/, '.rel'))

const CHECKS = {
  ts: (block, page) => (block.code.includes('defineConfig') ? expectConfig : expectProgram)(block, page),
  json: (block, page) =>
    (block.code.includes('compilerOptions') ? expectTsconfig : expectConfig)(block, page),
  sh: expectShell,
  make: expectMakefile,
  c: expectBuiltByMake,
  asm: expectBuiltByMake,
  text: ({ code }) => expect(code).not.toMatch(/\bimport |retro-sprite/),
}

/** What each leaves its reader with. */
const TUTORIALS = { 'docs/tutorial-web.md': 'dist/index.html', 'docs/tutorial-disc.md': 'game.dsk' }

test.each(Object.entries(TUTORIALS))('following %s gives %s', { timeout: 300_000 }, (name, result) => {
  expect(existsSync(join(followTutorial(pageNamed(name)), result))).toBe(true)
})

describe.each(pages.map((page) => [page.name, page]))('%s', (_, page) => {
  const examples = page.name in TUTORIALS ? [] : page.blocks
  test.each(examples)('the $language block at $place works', async (block) => {
    expect(Object.keys(CHECKS)).toContain(block.language)
    await CHECKS[block.language](block, page)
  })

  test('its links resolve', () => {
    const broken = page.links.filter((link) => {
      const [path, anchor] = link.split('#')
      const target = path ? posix.join(page.name, '..', path) : page.name
      return anchor ? !pageNamed(target)?.anchors.includes(anchor) : !existsSync(join(REPOSITORY, target))
    })
    expect(broken).toEqual([])
  })
})

test('the README links to every page', () => {
  const linked = ['README.md', ...pageNamed('README.md').links]
  expect(pages.map(({ name }) => name).filter((name) => !linked.includes(name))).toEqual([])
})
