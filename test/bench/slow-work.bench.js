/** What the cache and the threads save on compiled sprites, each time in a fresh process. */
import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { COMMAND } from '../support/command.js'
import { png, scratchFolder, seededRandom } from '../support/pictures.js'
import { median, report } from './measure.js'

const ROUNDS = 5
const random = seededRandom(1)

/** Frames of 16x16 in short runs of four colors, with holes. */
function sheet(frames) {
  const colors = [0x000000, 0xff0000, 0xffff00, 0xffffff, null]
  let color
  return png(160, (16 * frames) / 10, (x) =>
    x === 0 || random(3) === 0 ? (color = colors[random(colors.length)]) : color,
  )
}

const { root, write, remove } = scratchFolder({
  'some.png': sheet(100),
  'many.png': sheet(400),
  'node_modules/.keep': '',
})

/** The wall and CPU seconds of a Vite build that imports this. */
function build(specifier) {
  write('main.js', `import sprite from './${specifier}'\nconsole.log(sprite)`)
  const start = performance.now()
  const output = execFileSync(process.execPath, [join(import.meta.dirname, 'cold-build.js'), 'sprites'], {
    cwd: root,
  })
  return { wall: (performance.now() - start) / 1000, cpu: JSON.parse(output).cpu }
}

try {
  for (const machine of ['cpc&mode=0', 'cpcplus', 'bbc&mode=2']) {
    const raw = `some.png?sprite=${machine}&frame=16x16`
    const compiled = `${raw}&compiled`
    const first = build(compiled).cpu
    const ratios = Array.from({ length: ROUNDS }, () => build(compiled).cpu / build(raw).cpu)
    report(`100 compiled frames, ${machine}: first build`, first, 's CPU')
    report(`100 compiled frames, ${machine}: second build over raw`, median(ratios), 'x', { atMost: 1.3 })
  }

  rmSync(join(root, 'node_modules/.cache'), { recursive: true })
  const { wall, cpu } = build('many.png?sprite=cpc&mode=0&frame=16x16&compiled')
  report(`400 compiled frames: wall time over ${cpu.toFixed(1)} s of CPU`, wall / cpu, 'x', { atMost: 0.65 })

  const names = Array.from({ length: 1000 }, (_, n) => `small/${n}.png`)
  for (const name of names)
    write(
      name,
      png(16, 16, () => [0, 0xff0000, 0xffff00, null][random(4)]),
    )
  const start = performance.now()
  const args = ['export', 'small/*.png?sprite=cpc&mode=0&compiled', '-o', 'small.bin']
  execFileSync(process.execPath, [COMMAND, ...args], { cwd: root })
  report('1,000 compiled sprites of one frame, in one export', (performance.now() - start) / 1000, 's')
} finally {
  remove()
}
