/** The rules of docs/architecture.md on what may import what. Imports of types count too. */
import { readdirSync, readFileSync } from 'node:fs'
import { join, posix, sep } from 'node:path'
import { expect, test } from 'vitest'

const SOURCE = join(import.meta.dirname, '../../src')

/** A file is in the layer that its path starts with. It imports only from that and from those above. */
const LAYERS = [
  'runtime/',
  'core/bytes.ts',
  'core/hex.ts',
  'core/paths.ts',
  'core/cache.ts',
  'core/blame.ts',
  'core/sizes.ts',
  'core/limits.ts',
  'core/config.ts',
  'core/progress.ts',
  'core/tasks.ts',
  'core/context.ts',
  'core/options/',
  'core/image/',
  'core/sheet/',
  'core/color/',
  'core/tiles/',
  'core/levels/',
  'core/contract.ts',
  'core/blank.ts',
  'core/job.ts',
  'core/select.ts',
  'core/config-check.ts',
  'core/pipeline.ts',
  'core/reports/',
  'cpu/',
  'emit/',
  'machines/',
  'browser/',
  'project/',
  'studio/',
  'bundlers/',
  'cli/',
  'index.ts',
  'browser.ts',
]
const layerOf = (file) => LAYERS.findIndex((layer) => file.startsWith(layer))
const isStudioInBrowser = (file) => file.startsWith('studio/') && !file.startsWith('studio/server/')
const runsInBrowsers = (file) =>
  layerOf(file) < layerOf('project/') || isStudioInBrowser(file) || file === 'browser.ts'
const machineOf = (file) => /^machines\/(\w+)\//.exec(file)?.[1]

const IMPORT = /(?:^(?:import|export) [^'()=]*from |^import |\bimport\()'([^'$]+)'/gm
const TYPE = /^(?:export )?(?:interface|type|class) (\w+)/gm

const files = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => ({ path: name.replaceAll(sep, '/'), text: readFileSync(join(SOURCE, name), 'utf8') }))

const imports = files.flatMap(({ path: from, text }) =>
  Array.from(text.matchAll(IMPORT), ([, specifier]) => {
    const isOurs = specifier.startsWith('.')
    return { from, to: isOurs ? posix.join(from, '..', specifier) : specifier, isOurs }
  }),
)

test.each([
  ['a value', 'core/pipeline.ts', 'core/select.ts'],
  ['a type', 'core/pipeline.ts', 'core/contract.ts'],
  ['a package, on first use', 'project/disk.ts', 'tinyglobby'],
])('the scan finds an import of %s', (_, from, to) => {
  expect(imports).toContainEqual(expect.objectContaining({ from, to }))
})

test('every file is in a layer', () => {
  expect(files.map(({ path }) => path).filter((path) => layerOf(path) < 0)).toEqual([])
})

test('nothing is imported from a lower layer', () => {
  expect(imports.filter(({ from, to, isOurs }) => isOurs && layerOf(to) > layerOf(from))).toEqual([])
})

test('no machine imports another', () => {
  const isSideways = ({ from, to }) =>
    machineOf(from) && ![undefined, 'software', machineOf(from)].includes(machineOf(to))
  expect(imports.filter(isSideways)).toEqual([])
})

test('the runtime has no dependency', () => {
  expect(imports.filter(({ from, isOurs }) => from.startsWith('runtime/') && !isOurs)).toEqual([])
})

test('what runs in browsers uses nothing of Node', () => {
  const usesNode = ({ path, text }) => runsInBrowsers(path) && /'node:|\bBuffer[.(]|\bprocess\.\w/.test(text)
  expect(files.filter(usesNode).map(({ path }) => path)).toEqual([])
  expect(
    imports.filter(({ from, to, isOurs }) => isOurs && runsInBrowsers(from) && !runsInBrowsers(to)),
  ).toEqual([])
})

test('no two types have one name', () => {
  const names = files.flatMap(({ text }) => Array.from(text.matchAll(TYPE), ([, name]) => name))
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([])
})
