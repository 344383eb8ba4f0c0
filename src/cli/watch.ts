/** Watches by polling, which also works where events do not: in containers, on network drives, across WSL. */
import { setTimeout as sleep } from 'node:timers/promises'
import { disk } from '../files.ts'
import { loadConfig } from '../options/config-file.ts'
import {
  createProject,
  createReads,
  isCurrent,
  noting,
  refreshShared,
  type Project,
  type Reads,
} from '../project.ts'
import { reportFailure } from './output.ts'

const MIN_PAUSE_MS = 100
/** A large project is polled less often, so that watching takes a small share of one core. */
const PAUSE_PER_WORK = 30
const BROKEN_CONFIG_PAUSE_MS = 500

type Work = (project: Project, configSources: string[], reads: Reads) => Promise<void>

/** Does the work, and again whenever something that it read has changed. A failure does not end it. */
export async function watchProject(root: string, work: Work): Promise<never> {
  for (;;) {
    const { config, sources } = await soundConfig(root)
    const project = createProject(root, config)
    const reads = createReads()
    for (const path of sources) {
      try {
        noting(disk, reads).read(path)
      } catch {
        // That it is missing has been noted.
      }
    }
    await work(project, sources, reads).catch(reportFailure)
    await nextChange(project, reads)
  }
}

async function soundConfig(root: string): ReturnType<typeof loadConfig> {
  for (let reported = ''; ; await sleep(BROKEN_CONFIG_PAUSE_MS)) {
    try {
      return await loadConfig(root)
    } catch (error) {
      if (String(error) !== reported) reportFailure(error)
      reported = String(error)
    }
  }
}

async function nextChange(project: Project, reads: Reads): Promise<void> {
  for (let pause = MIN_PAUSE_MS; ;) {
    await sleep(pause)
    const start = performance.now()
    await refreshShared(project)
    if (!(await isCurrent(project, reads))) return
    pause = Math.max(MIN_PAUSE_MS, (performance.now() - start) * PAUSE_PER_WORK)
  }
}
