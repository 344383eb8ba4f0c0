/** The cache of slow work, under real processes. */
import { execFile, spawnSync } from 'node:child_process'
import { appendFileSync, chmodSync, cpSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { join, relative } from 'node:path'
import { promisify } from 'node:util'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { convert } from '../../../dist/browser.js'
import sprites from '../../../dist/bundlers/vite.js'
import { REPOSITORY, scratchApp } from '../../support/app.js'
import { COMMAND } from '../../support/command.js'
import { CACHE, filesUnder, noisySheet } from '../../support/tasks.js'

const FRAMES = 16
const SHEET = noisySheet(FRAMES, 1)
const SPRITE = 'a.png?sprite=bbc&mode=2&frame=16x16&compiled&optimize=speed'
const ARGS = ['export', SPRITE, '-f', 'bin', '-o', '-']

/** A browser has no cache. */
const expected = Buffer.from((await convert(SPRITE, { files: { 'a.png': SHEET } })).data)

const KILL_IN_TENTH_WRITE = `
  const fs = require('node:fs')
  const { writeFileSync } = fs
  let writes = 0
  fs.writeFileSync = (path, bytes, ...rest) => {
    const isLast = !path.endsWith('tally') && ++writes === 10
    writeFileSync(path, isLast ? bytes.subarray(0, bytes.length / 2) : bytes, ...rest)
    if (isLast) process.kill(process.pid, 'SIGKILL')
  }`

function project() {
  const app = scratchApp({
    'a.png': SHEET,
    'main.js': `export { default } from './${SPRITE}'`,
    'kill.cjs': KILL_IN_TENTH_WRITE,
  })
  onTestFinished(app.remove)
  const cache = join(app.root, CACHE)
  const start = (program, args) => spawnSync(program, args, { cwd: app.root })
  return {
    ...app,
    cache,
    start,
    /** Each entry, with when it was written. */
    entries: () => filesUnder(cache).map((path) => `${path} ${statSync(path).mtimeMs}`),
    expectRightBytes: ({ status, stderr, stdout } = start(process.execPath, [COMMAND, ...ARGS])) => {
      expect([status, String(stderr)]).toEqual([0, ''])
      expect(stdout.equals(expected)).toBe(true)
    },
  }
}

test('a kill in the middle of a write costs only that entry', () => {
  const { start, entries, expectRightBytes } = project()
  expect(start(process.execPath, ['--require', './kill.cjs', COMMAND, ...ARGS]).signal).toBe('SIGKILL')
  const left = entries()
  expect(left).toHaveLength(10)
  expectRightBytes()
  expect(entries()).toHaveLength(FRAMES)
  expect(entries().filter((entry) => left.includes(entry))).toHaveLength(9)
})

test('processes that fill it at once all get the right bytes, and leave it whole', async () => {
  const { root, entries, expectRightBytes } = project()
  const run = () =>
    promisify(execFile)(process.execPath, [COMMAND, ...ARGS], { cwd: root, encoding: 'buffer' })
  for (const output of await Promise.all([run(), run(), run()])) expectRightBytes({ status: 0, ...output })
  const filled = entries()
  expectRightBytes()
  expect(entries()).toEqual(filled)
})

test('a write that runs out of room leaves nothing behind', () => {
  const { start, entries, expectRightBytes } = project()
  expectRightBytes(start('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, COMMAND, ...ARGS]))
  expect(entries()).toEqual([])
})

test.skipIf(process.getuid?.() === 0)('a read-only one is read, and left as it is', () => {
  const { cache, start, entries, expectRightBytes } = project()
  start(process.execPath, [COMMAND, ...ARGS.with(1, `${SPRITE}&count=5`)])
  const before = entries()
  chmodSync(cache, 0o555)
  try {
    expectRightBytes()
    expect(entries()).toEqual(before)
  } finally {
    chmodSync(cache, 0o755)
  }
})

test("the command finds all of the plugin's work", async () => {
  const { root, entries, expectRightBytes } = project()
  const lib = { entry: 'main.js', formats: ['es'] }
  await build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [sprites()],
    build: { lib, write: false },
  })
  const built = entries()
  expect(built).toHaveLength(FRAMES)
  expectRightBytes()
  expect(entries()).toEqual(built)
})

test('a copy of the package shares the entries until its code differs', () => {
  const { root, start, entries, expectRightBytes } = project()
  const copy = join(root, 'copy')
  for (const name of ['dist', 'package.json'])
    cpSync(join(REPOSITORY, name), join(copy, name), { recursive: true })
  symlinkSync(join(REPOSITORY, 'node_modules'), join(copy, 'node_modules'), 'junction')
  const runCopy = () => start(process.execPath, [join(copy, relative(REPOSITORY, COMMAND)), ...ARGS])

  expectRightBytes()
  expectRightBytes(runCopy())
  expect(entries()).toHaveLength(FRAMES)
  const [chunk] = readdirSync(join(copy, 'dist/chunks'))
  appendFileSync(join(copy, 'dist/chunks', chunk), '\n')
  expectRightBytes(runCopy())
  expect(entries()).toHaveLength(2 * FRAMES)
})
