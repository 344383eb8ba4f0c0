/** What work says while it lasts, and the turns that it gives to other work. */
import { afterEach, expect, test, vi } from 'vitest'
import { buildExports } from '../../../src/emit/build.ts'
import { createProgress } from '../../../src/project/progress.ts'
import { contextOf, createProject } from '../../../src/project/project.ts'
import { png, seededRandom } from '../../support/pictures.js'
import { folderOf } from '../../support/tasks.js'

afterEach(() => vi.useRealTimers())

test('is shown once a second, in one line for all work', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  const display = { show: vi.fn(), clear: vi.fn() }
  const progress = createProgress(display)
  function start(subject) {
    let end
    const ended = progress.follow(subject, ({ step }) => {
      void step('reading')
      return new Promise((resolve) => (end = resolve))
    })
    return () => (end(), ended)
  }
  const [endA, endB, endC] = ['a.png', 'b.png', 'c.png'].map(start)
  vi.advanceTimersByTime(999)
  expect(display.show).not.toHaveBeenCalled()
  vi.advanceTimersByTime(1)
  await Promise.all([endA(), endC()])
  vi.advanceTimersByTime(1000)
  await endB()
  vi.advanceTimersByTime(5000)
  expect(display.show.mock.calls.flat()).toEqual([
    'a.png: reading; b.png: reading (and 1 more under way)',
    'b.png: reading',
  ])
  expect(display.clear).toHaveBeenCalledOnce()
})

test('work that never waits still lets a timer run', async () => {
  let hasRun = false
  setTimeout(() => (hasRun = true), 20)
  await createProgress({ show() {} }).follow('a.png', async ({ step }) => {
    for (let steps = 0; steps < 1e7 && !hasRun; steps++) await step('reading')
  })
  expect(hasRun).toBe(true)
})

/** Every step of an export of one picture of noise. */
async function stepsOf([width, height], query, out) {
  const random = seededRandom(width)
  const { root } = folderOf({ 'a.png': png(width, height, () => 0x555555 * random(4)) })
  const steps = []
  const progressOf = (subject) => ({
    step: async (activity) => void steps.push(`${subject}: ${activity}`),
    follow: (name, work) => work(progressOf(name)),
  })
  const project = { ...createProject(root, {}), progress: progressOf() }
  await buildExports(
    [{ from: `a.png?${query}`, out }],
    contextOf(project, () => {}),
  )
  return steps
}

test.each([
  ['a.png: dithering, 50% done', [256, 256], 'sprite=cpc&dither=ordered', 'a.bin'],
  ['a.png: dithering, 33% done', [256, 128], 'sprite=n64&format=rgba16&dither=diffusion', 'a.bin'],
  ['a.png: compiling, 62% done', [40, 40], 'sprite=cpc&compiled&optimize=speed', 'a.bin'],
  ['a.zx0: packing, 25% done', [512, 256], 'sprite=ohr&bits=8', 'a.zx0'],
])('one picture says "%s"', async (step, ...work) => {
  expect(await stepsOf(...work)).toContain(step)
})
