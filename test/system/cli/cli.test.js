/** The built command, run as a Makefile would run it. */
import { spawn, spawnSync } from 'node:child_process'
import { existsSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { COMMAND } from '../../support/command.js'
import { hex } from '../../support/convert.js'
import { exportProject } from '../../support/export.js'
import { CLEAR, drawing, png } from '../../support/pictures.js'
import { program } from '../../support/programs.js'

const CONFIG = 'retro-sprite.config.json'
const strip = (letters) => drawing([letters], { r: 0xff0000, b: 0x0000ff })
const HERO = 'hero.png?sprite=cpc&palette=0,6,2'

function projectOf(files = { 'hero.png': strip('rrbb') }) {
  const project = exportProject(files)
  const start = (file, args) => spawnSync(file, args, { cwd: project.root, encoding: 'utf8' })
  return { ...project, start, cli: (...args) => start(process.execPath, [COMMAND, ...args]) }
}

test('flags and config fields give the same files', () => {
  const entry = {
    from: HERO,
    format: 'asm',
    out: 'a.s',
    name: 'hero',
    dialect: 'sdasz80',
    tables: false,
    paletteName: 'inks',
  }
  const { cli, text } = projectOf({
    'hero.png': strip('rrbb'),
    [CONFIG]: JSON.stringify({ exports: [entry] }),
  })
  expect(cli('export')).toMatchObject({ status: 0, stdout: 'Wrote a.s\n', stderr: '' })
  const flags = '--format asm -o b.s --name hero --dialect=sdasz80 --palette-name inks -q'.split(' ')
  expect(cli('export', '--no-tables', HERO, ...flags)).toMatchObject({ status: 0, stdout: '' })
  expect(text('b.s')).toBe(text('a.s'))
  expect(text('b.s')).toContain('_inks::')
})

test('--root reads that project, and a config in TypeScript', () => {
  const config = `export default { presets: { p: { sprite: 'cpc' as const, palette: [0, 6, 2] } } }`
  const { cli, bytes } = projectOf({ 'game/hero.png': strip('rrbb'), 'game/retro-sprite.config.ts': config })
  expect(cli('export', '-C', 'game', 'hero.png?preset=p', '-o', 'a.bin').status).toBe(0)
  expect(hex(bytes('game/a.bin'))).toBe('c00c')
})

test.each([
  [['export'], /nothing to export/],
  [['export', HERO], /Add -o/],
  [['export', '--style', 'cpctelera'], /style applies only to specifiers/],
  [['export', HERO, '-o', 'a.c', '--styel', 'cpctelera'], /Did you mean --style/],
  [['export', HERO, '-o', 'a.c', '--check', '--watch'], /cannot be used with/],
  [
    ['export', HERO, 'gone.png?sprite=cpc', '-o', 'a.c'],
    /^error: gone.png: gone.png does not exist. Check the path.\n$/,
  ],
  [['export', HERO, '-o', 'a.c', '--depfile', 'hero.png'], /which a conversion reads/],
  [['export', HERO, '-o', '-'], /Add -f/],
  [['export', HERO, '-f', 'bin', '-o', '-', '--check'], /need a file/],
  [['export', `${HERO}&frame=2x1`, '-f', 'bin', '-o', '-', '--split'], /makes 2 files/],
  [['export', HERO, '-o', 'a.c', '--depfile', '-'], /Give --depfile a path/],
  [['info', 'hero.png?sprite=cpc&mode=9'], /mode=9 is not valid/],
  [['exprot'], /Did you mean export/],
])('%j fails with a message and writes nothing', (args, message) => {
  const { cli, path } = projectOf()
  expect(cli(...args)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) })
  expect(existsSync(path('a.c'))).toBe(false)
})

test("a user's files stop the whole export, until --force", () => {
  const makefile = 'all:\n\techo mine\n'
  const { cli, text, path } = projectOf({ 'hero.png': strip('rrbb'), 'a.h': 'int mine;', Makefile: makefile })
  const refusal = (name) => ({ status: 1, stderr: expect.stringMatching(`^error: ${name}: .*--force`) })
  expect(cli('export', HERO, '-o', 'a.c')).toMatchObject(refusal('a.h'))
  expect(cli('export', HERO, '-o', 'b.c', '--depfile', 'Makefile')).toMatchObject(refusal('Makefile'))
  expect(['a.c', 'b.c'].filter((name) => existsSync(path(name)))).toEqual([])
  expect([text('a.h'), text('Makefile')]).toEqual(['int mine;', makefile])

  expect(cli('export', HERO, '-o', 'a.c', '--check').stderr).toContain('a.h is stale')
  expect(cli('export', HERO, '-o', 'a.c', '--force').status).toBe(0)
  expect(text('a.h')).toContain('HERO_WIDTH')
})

test('-o - writes to standard output, and makes no file', () => {
  const { root, cli } = projectOf()
  const bytes = spawnSync(process.execPath, [COMMAND, 'export', HERO, '-f', 'bin', '-o', '-'], { cwd: root })
  expect(hex(bytes.stdout)).toBe('c00c')

  const input = `${cli('export', HERO, '-f', 'c', '-o', '-', '--no-tables').stdout}char check[HERO_SIZE];`
  expect(input).toContain('0xC0,0x0C')
  const compiled = spawnSync(program('gcc'), ['-fsyntax-only', '-xc', '-'], { input, encoding: 'utf8' })
  expect(compiled).toMatchObject({ status: 0, stderr: '' })
  expect(readdirSync(root)).toEqual(['hero.png'])
})

test('--help lists the commands, and every format with its flags', () => {
  const { cli } = projectOf()
  expect(cli('--version').stdout).toMatch(/^\d+\.\d+\.\d+/)
  expect(cli('--help').stdout).toMatch(/export[^]*info[^]*types/)
  for (const args of [
    ['export', '--help'],
    ['export', '-h'],
    ['help', 'export'],
  ])
    expect(cli(...args).stdout).toMatch(/--depfile[^]*Formats for cpc and cpcplus[^]*--dialect <pasmo\|/)
})

test('--check says where each stale file first differs, and changes nothing', () => {
  const exports = [
    { from: HERO, out: 'a.bin' },
    { from: HERO, out: 'a.asm' },
  ]
  const { cli, write, bytes, text } = projectOf({
    'hero.png': strip('rrbb'),
    [CONFIG]: JSON.stringify({ exports }),
  })
  expect(cli('export', '--check')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a.bin is missing'),
  })
  cli('export')
  expect(cli('export', '--check')).toMatchObject({ status: 0, stderr: '' })

  write('hero.png', strip('rrrr'))
  const { status, stderr } = cli('export', '--check')
  const line = text('a.asm').split('\n').indexOf('    db 0xC0,0x0C') + 1
  expect(status).toBe(1)
  expect(stderr).toContain('a.bin is stale: it first differs at byte 1 (0x1), with 0x0c for 0xc0.')
  expect(stderr).toContain(`a.asm is stale: it first differs at line ${line}, column 15`)
  expect(hex(bytes('a.bin'))).toBe('c00c')
})

test('Make exports again when a file that only the depfile names changes, and only then', () => {
  const palette = 'my art/#1 $5: 50%.hex'
  const { start, write, path, bytes } = projectOf({
    'hero.png': strip('rrbb'),
    [palette]: '000000\nff0000\n0000ff\n',
    [CONFIG]: JSON.stringify({ palettes: { main: `./${palette}` } }),
    Makefile: `hero.bin:\n\t"${process.execPath}" "${COMMAND}" export 'hero.png?sprite=cpc&palette=main' -o $@ --depfile hero.d\n-include hero.d\n`,
  })
  const make = (...args) => start(program('make'), args)
  expect(make()).toMatchObject({ status: 0, stderr: '' })
  expect(make('--question').status).toBe(0)
  for (const input of ['hero.png', palette, CONFIG])
    expect(make('--question', '--what-if', input).status).toBe(1)

  write(palette, '000000\n0000ff\nff0000\n')
  const later = statSync(path('hero.bin')).mtimeMs / 1000 + 5
  utimesSync(path(palette), later, later)
  make()
  expect(hex(bytes('hero.bin'))).toBe('0cc0')

  write(CONFIG, JSON.stringify({ palettes: { main: [0, 6, 2] } }))
  rmSync(path(palette))
  expect(make().status).toBe(0)
  expect(hex(bytes('hero.bin'))).toBe('c00c')
})

test('--watch follows pictures, new files and the config, and outlives their errors', async () => {
  const configOf = (palette) =>
    JSON.stringify({ exports: [{ from: `art/*.png?sprite=cpc&palette=${palette}`, out: 'a.bin' }] })
  const { root, write, bytes } = projectOf({ 'art/a.png': strip('rr'), [CONFIG]: '{ broken' })
  const child = spawn(process.execPath, [COMMAND, 'export', '--watch'], { cwd: root })
  onTestFinished(() => child.kill())
  let errors = ''
  child.stderr.on('data', (text) => (errors += text))
  const eventually = (value) => expect.poll(value, { timeout: 30_000 })
  const output = () => hex(bytes('a.bin'))

  await eventually(() => errors).toContain(CONFIG)
  write(CONFIG, configOf('0,6,2'))
  await eventually(output).toBe('c0')
  write('art/a.png', 'not a picture')
  await eventually(() => errors).toContain('art/a.png')
  expect(output()).toBe('c0')
  write('art/a.png', strip('bb'))
  await eventually(output).toBe('0c')
  write('art/b.png', strip('rr'))
  await eventually(output).toBe('0cc0')
  write(CONFIG, configOf('0,2,6'))
  await eventually(output).toBe('c00c')
})

test('a long batch shows progress on a terminal, and not in a pipe', () => {
  const picture = png(256, 256, (x, y) => ((x * y) % 7 ? 0xff0000 : CLEAR))
  const { start, cli } = projectOf(
    Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`${i}.png`, picture])),
  )
  const args = ['export', '*.png?sprite=cpc&preshift&rle', '-o', 'a.bin']
  const line = [process.execPath, COMMAND, ...args].map((arg) => `'${arg}'`).join(' ')
  expect(start(program('script', 'bsdutils'), ['-qec', line, 'terminal.log']).stdout).toMatch(
    /exporting: \d+ of 150 done/,
  )
  expect(cli(...args)).toMatchObject({ status: 0, stderr: '' })
})

test('info gives frames, pens and the cost of each encoding', () => {
  const { cli } = projectOf({ 'hero.png': drawing(['oob.'], { o: 0xf01010, b: 0x0000ff }) })
  const specifier = `${HERO}&frame=2x1&names=left,right`
  const info = JSON.parse(cli('info', specifier, '--json').stdout)
  expect(info.frames).toMatchObject([
    { name: 'left', offset: 0 },
    { name: 'right', offset: 2 },
  ])
  expect(info.pens).toEqual([
    { source: '#f01010', pixels: 2, pen: 1, color: '#ff0000', hardware: '0x4C (firmware 6)' },
    { source: '#0000ff', pixels: 1, pen: 2, color: '#0000ff', hardware: '0x55 (firmware 2)' },
  ])
  expect(info.encodings.filter(({ current }) => current)).toMatchObject([
    { name: 'raw, interleaved mask', bytes: 4 },
  ])
  expect(info.encodings).toContainEqual(expect.objectContaining({ name: 'raw, no mask', bytes: 2 }))
  expect(cli('info', specifier).stdout).toMatch(
    /1 +right +2x1[^]*#f01010 +2 +1 +#ff0000 +0x4C[^]*interleaved mask \* +4/,
  )
})

test('types writes the declarations, and --check fails while they are stale', () => {
  const { cli } = projectOf({ 'hero.png': strip('rrbb'), 'main.ts': `import hero from './${HERO}'\n` })
  expect(cli('types', '--check')).toMatchObject({ status: 1, stderr: expect.stringContaining('is stale') })
  expect(cli('types')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Wrote .*\.d\.ts: 1 import\n$/),
  })
  expect(cli('types', '--check').status).toBe(0)
})
