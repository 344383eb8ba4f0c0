/** Cold Vite builds, each in a fresh process, types included. The contenders take turns. */
import { readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { machineNames } from '../../build/machines/index.js'
import { png, scratchFolder, seededRandom } from '../support/pictures.js'
import { channels, rawPng } from '../support/png.js'
import { median, report, runFresh } from './measure.js'

const random = seededRandom(1)

/** Short runs of four colors, which every machine can hold. Holes double the bytes of a masked sprite. */
function runsOfColor(holes) {
  const colors = [0x000000, 0xff0000, 0xffff00, 0xffffff, ...(holes ? [null] : [])]
  let color
  return (x) => (x === 0 || random(3) === 0 ? (color = colors[random(colors.length)]) : color)
}

const art = (size, holes) => png(size, size, runsOfColor(holes))

/** Its rows take the five filters in turn. */
function artWithMixedFilters(size) {
  const colorAt = runsOfColor(false)
  return rawPng(size, size, (x) => [...channels(colorAt(x)), 255], { filterOf: (y) => y % 5 })
}

function project(count, draw) {
  const pictures = Array.from({ length: count }, (_, n) => [`art/${n}.png`, draw()])
  return { ...scratchFolder(Object.fromEntries(pictures)), count }
}

/** It imports each picture, unless `specifierOf` says otherwise. */
function coldBuild({ root, write, count }, query, specifierOf = (n) => `./art/${n}.png?${query}`) {
  const numbers = [...Array(count).keys()]
  const imports = numbers.map((n) => `import s${n} from '${specifierOf(n)}'\n`)
  write('main.js', `${imports.join('')}console.log([${numbers.map((n) => `s${n}`).join()}])`)
  for (const left of ['sprites.gen.d.ts', 'node_modules', 'dist'])
    rmSync(join(root, left), { recursive: true, force: true })
  const plugin = query.includes('sprite=') ? 'sprites' : query.includes('format=') ? 'imagetools' : 'none'
  const script = join(import.meta.dirname, 'cold-build.js')
  return JSON.parse(runFresh([script, plugin], root))
}

/** The medians of each job's CPU seconds and peak megabytes. */
function compare(jobs, rounds) {
  const runs = jobs.map(() => [])
  for (let round = 0; round < rounds; round++) jobs.forEach((job, at) => runs[at].push(coldBuild(...job)))
  return runs.map((each) => ({
    cpu: median(each.map(({ cpu }) => cpu)),
    peak: median(each.map(({ peak }) => peak)),
  }))
}

function againstInline(label, folder, queries, goal, rounds) {
  const [inline, ...results] = compare(
    ['inline', ...queries].map((query) => [folder, query]),
    rounds,
  )
  report(`${label}, ?inline`, inline.cpu, 's CPU')
  results.forEach(({ cpu }, at) => {
    const ours = queries[at].includes('sprite=')
    report(
      `${label}, ?${queries[at]}: ${cpu.toFixed(2)} s`,
      cpu / inline.cpu,
      'x',
      ours ? { atMost: goal } : {},
    )
  })
  return results
}

function reportCrops(folder) {
  const cropOf = (n) => `./art/0.png?sprite=cpc&crop=${32 * n},0,32,32`
  const jobs = [1, 60].map((count) => [{ ...folder, count }, 'sprite=cpc', cropOf])
  const [one, sixty] = compare(jobs, 3)
  report('60 crops of one 2048x2048 atlas, over one', sixty.cpu / one.cpu, 'x', { atMost: 1.6 })
  report('60 crops, peak memory', Math.round(sixty.peak), 'MB')
}

function reportTileset(folder) {
  folder.write('retro-sprite.config.json', JSON.stringify({ tilesets: { walls: ['./art/*.png'] } }))
  function bundleBytes(query) {
    coldBuild(folder, query)
    const assets = join(folder.root, 'dist/assets')
    return statSync(join(assets, readdirSync(assets)[0])).size
  }
  const ratio = bundleBytes('sprite=vb&tileset=walls') / bundleBytes('sprite=vb')
  report('The bundle of 300 members of a tileset, over none', ratio, 'x', { atMost: 1.5 })
}

const queries = machineNames.map((name) => `sprite=${name}`)
const mixedSheet = artWithMixedFilters(1024)
const small = project(1000, () => art(32, true))
const many = project(10_000, () => art(32, true))
const large = project(20, () => art(1024, false))
const mixed = project(20, () => mixedSheet)
const atlas = project(1, () => art(2048, true))
const walls = project(300, () => art(16, false))
try {
  const all = ['format=png&inline', 'sprite=cpcplus&rle', ...queries]
  const [imagetools, plus] = againstInline('1,000 of 32x32', small, all, 2.3, 5)
  report('vite-imagetools over ?sprite=cpcplus&rle', imagetools.cpu / plus.cpu, 'x', { atLeast: 2.8 })

  const sheetQueries = queries.map((query) => `${query}&frame=32x32`)
  againstInline('20 opaque of 1024x1024', large, sheetQueries, 3, 5)
  againstInline('The same with mixed filters', mixed, sheetQueries, 4, 3)
  reportCrops(atlas)
  reportTileset(walls)

  const [few, lots] = compare(
    [small, many].map((folder) => [folder, 'sprite=cpc']),
    3,
  )
  report(`10,000 sprites over 1,000: ${lots.cpu.toFixed(2)} s`, lots.cpu / few.cpu, 'x', { atMost: 12 })
  report('10,000 sprites, peak memory', Math.round(lots.peak), 'MB', { atMost: 1024 })
} finally {
  for (const folder of [small, many, large, mixed, atlas, walls]) folder.remove()
}
