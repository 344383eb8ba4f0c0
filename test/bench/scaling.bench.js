/**
 * How each job grows. It runs in a fresh process at a usual size, and again at ten times that. The ratio leaves
 * out what the interface takes for one small sprite. The engine warms up in both runs, so linear work is under 10.
 */
import { join } from 'node:path'
import { scratchFolder } from '../support/pictures.js'
import { runFresh } from './measure.js'
import * as projects from './scaling-projects.js'

const JOB = join(import.meta.dirname, 'scaling-job.js')
const SHEET = 'a.png?frame=16x16&sprite='
const EVERY_SPRITE = 'art/*.png?sprite='

/** The interface, the project, its usual size, and the job. A word with `#` is there once for each number. */
const JOBS = [
  ['convert()', projects.pixels, 250_000, 'a.png?sprite=cpc&aspect'],
  ['convert()', projects.pixels, 250_000, 'a.png?sprite=cpc&map=10x10'],
  ['convert()', projects.photograph, 300_000, 'a.jpg?sprite=cpc&resize=160x200&dither=diffusion'],
  ['convert()', projects.photograph, 300_000, 'a.jpg?sprite=n64&format=ci8'],
  ['convert()', projects.colors, 25, 'a.png?sprite=cpc'],
  ['convert()', projects.frames, 10, `${SHEET}cpc&compiled`],
  ['convert()', projects.gifFrames, 100, 'a.gif?sprite=bbc&rle'],
  ['convert()', projects.asepriteLayers, 20, 'a.ase?sprite=cpc'],
  ['convert()', projects.sprites, 20, 'art/#.png?sprite=cpc&palette=game'],
  ['convert()', projects.cells, 62_500, 'a.tmx?sprite=cpc'],
  ['convert()', projects.tiles, 400, 'a.tmx?sprite=n64'],
  ['convert()', projects.translucentLayers, 10, 'a.tmx?sprite=cpc'],
  ['convert()', projects.tilesets, 50, 'a.tmx?sprite=cpc'],
  ['browser', projects.pixels, 250_000, 'a.png?sprite=cpc'],
  ['browser', projects.sprites, 100, 'art/#.png?sprite=n64'],
  ['browser', projects.world, 4, 'a.ldtk?sprite=cpc&level=L#'],
  ['plugin', projects.taggedFrames, 400, 'a.ase?sprite=cpcplus&rle'],
  ['plugin', projects.sprites, 100, 'art/#.png?sprite=cpc&palette=game'],
  ['plugin', projects.sprites, 100, 'art/#.png?sprite=cpc&palette=../colors.png'],
  ['plugin', projects.sprites, 40, 'art/#.png?sprite=vb&tileset=game'],
  ['plugin', projects.series, 30, '#_0.png?sprite=cpc&series'],
  ['plugin', projects.objects, 1000, 'a.tmx?sprite=cpc'],
  ['plugin', projects.mapsOfOneTileset, 5, '#.tmx?sprite=cpc'],
  ['plugin', projects.world, 4, 'a.ldtk?sprite=cpc&level=L#'],
  ['command', projects.pixels, 250_000, 'export a.png?sprite=n64&format=rgba16 -o a.c'],
  ['command', projects.frames, 400, `export ${SHEET}cpc -o a.json`],
  ['command', projects.frames, 400, `export ${SHEET}vb -o a.c --specs`],
  ['command', projects.frames, 100, `export ${SHEET}cpc -o a.bin --compress zx0`],
  ['command', projects.frames, 10, `export ${SHEET}cpc -o a.dsk`],
  ['command', projects.sprites, 100, `export ${EVERY_SPRITE}bbc -o a.asm`],
  ['command', projects.configExports, 100, 'export'],
  ['command', projects.sets, 100, 'export walkabouts.rgfx?sprite=ohr&set=# -o out/walkabouts.rgfx'],
  ['command', projects.cells, 2500, 'export a.tmx?sprite=cpc -o a.png'],
  ['command', projects.objects, 1000, 'export a.tmx?sprite=n64 -o a.c'],
  ['command', projects.frames, 400, `info ${SHEET}cpc`],
  ['command', projects.program, 4000, 'boot a.bin --load 0x100 -o a.dsk'],
  ['command', projects.sources, 500, 'types'],
  ['studio', projects.frames, 100, `${SHEET}cpc`],
  ['studio', projects.cells, 2500, 'a.tmx?sprite=cpc'],
]

function measure(way, project, size, job) {
  const numbered = (word) => projects.listOf(size, (n) => word.replace('#', n))
  const words = job.split(' ').flatMap((word) => (word.includes('#') ? numbered(word) : word))
  const { root, write, remove } = scratchFolder(project(size))
  if (way === 'plugin')
    write('main.js', words.map((word, n) => `export { default as s${n} } from './${word}'\n`).join(''))
  try {
    const output = runFresh([JOB, way, ...words], root)
    return JSON.parse(output.trimEnd().split('\n').at(-1))
  } finally {
    remove()
  }
}

function startUp(way) {
  const job = way === 'command' ? 'export art/0.png?sprite=n64 -o a.bin' : 'art/0.png?sprite=n64'
  return Math.min(...[0, 1].map(() => measure(way, projects.sprites, 1, job).cpu))
}

function printRow(size, job, ...figures) {
  console.log(size.padEnd(24) + job.padEnd(64) + figures.map((figure) => figure.padStart(9)).join(''))
}

for (const way of new Set(JOBS.map(([way]) => way))) {
  const floor = startUp(way)
  console.log()
  printRow(way, `one small sprite takes ${floor.toFixed(0)} ms`, 'CPU ms', 'ratio', 'peak MB')
  for (const [, project, size, job] of JOBS.filter(([other]) => other === way)) {
    const [usual, large] = [size, 10 * size].map((count) => measure(way, project, count, job))
    const ratio = (large.cpu - floor) / (usual.cpu - floor)
    printRow(
      [size, project.name].join(' '),
      job,
      usual.cpu.toFixed(0),
      ratio.toFixed(1),
      large.peak.toFixed(0),
    )
  }
}
