/** Runs one job in the current folder through the interface named, and ends by printing what the process cost. */
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { COMMAND } from '../support/command.js'

const [way, ...args] = process.argv.slice(2)
const onWarn = () => {}

function filesInMemory() {
  const paths = readdirSync('.', { recursive: true }).filter((path) => statSync(path).isFile())
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path)]))
}

const ways = {
  async 'convert()'() {
    const { convert } = await import('../../dist/index.js')
    for (const specifier of args) await convert(specifier, { onWarn })
  },
  async browser() {
    const { convert } = await import('../../dist/browser.js')
    const files = filesInMemory()
    for (const specifier of args) await convert(specifier, { files, onWarn })
  },
  /** What its threads do to fill a sprite's page. */
  async studio() {
    const { runTask } = await import('../../build/studio/tasks.js')
    const { contextOf, createProject } = await import('../../build/project/project.js')
    const previews = ['cpcplus', 'bbc', 'n64', 'vb', 'ohr'].map((machine) => ({ kind: 'preview', machine }))
    for (const task of [{ kind: 'sprite' }, ...previews, { kind: 'encodings' }])
      await runTask(task, args[0], contextOf(createProject(process.cwd(), {}), onWarn))
  },
  async plugin() {
    process.argv[2] = 'sprites'
    await import('./cold-build.js')
  },
  async command() {
    process.argv.splice(1, 2, COMMAND)
    await import(COMMAND)
  },
}

process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
  console.log(JSON.stringify({ cpu: (userCPUTime + systemCPUTime) / 1000, peak: maxRSS / 1024 }))
})
await ways[way]()
