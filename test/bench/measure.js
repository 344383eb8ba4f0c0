import { execFileSync } from 'node:child_process'

/** What a fresh Node process prints. A shell stands between, because a child's peak memory starts from its parent's. */
export function runFresh(args, cwd) {
  const shellArgs = ['-c', '"$@"; exit', 'sh', process.execPath, ...args]
  return execFileSync('sh', shellArgs, { cwd, encoding: 'utf8', stdio: 'pipe' })
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1]
}

/** The median milliseconds of each job. They take turns, so that the machine's noise falls on all alike. */
export async function timeSideBySide(jobs, { rounds = 15, warmUp = 5 } = {}) {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]))
  for (let round = -warmUp; round < rounds; round++) {
    for (const [name, job] of Object.entries(jobs)) {
      const start = performance.now()
      await job()
      if (round >= 0) times[name].push(performance.now() - start)
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]))
}

/** One line of results. A goal is `{ atMost }` or `{ atLeast }`; missing it is shown, and fails nothing. */
export function report(label, value, unit, { atMost, atLeast } = {}) {
  const goal = atMost ?? atLeast
  const met = atMost === undefined ? value >= atLeast : value <= atMost
  const verdict =
    goal === undefined ? '' : `${met ? 'meets' : 'MISSES'} ${atMost === undefined ? '>=' : '<='} ${goal}`
  const shown = Number.isInteger(value) ? String(value) : value.toFixed(2)
  console.log(`${label.padEnd(72)}${shown.padStart(9)} ${unit.padEnd(7)}${verdict}`)
}
