import { expect, test } from 'vitest'
import { animate } from '../../../src/runtime/index.ts'

const sprite = {
  name: 'hero.png',
  frames: [{ duration: 10 }, { duration: 30 }],
  animations: Object.fromEntries(
    ['loop', 'pingpong', 'once'].map((repeat) => [
      repeat,
      { frames: [4, 5, 6], durations: [10, 10, 10], repeat },
    ]),
  ),
}
const TIMES = [-5, 9.9, 10, 20, 30, 40, 50]

test.each([
  ['loop', [4, 4, 5, 6, 4, 5, 6]],
  ['pingpong', [4, 4, 5, 6, 5, 4, 5]],
  ['once', [4, 4, 5, 6, 6, 6, 6]],
])('%s', (name, frames) => expect(TIMES.map((time) => animate(sprite, name, time))).toEqual(frames))

test('without a name, all frames loop, each for its own time', () => {
  expect(TIMES.map((time) => animate(sprite, time))).toEqual([0, 0, 1, 1, 1, 0, 1])
})

test('an unknown name lists the known ones', () => {
  expect(() => animate(sprite, 'toString', 0)).toThrow(
    'hero.png has no animation toString: use loop, pingpong, once',
  )
})

test.each([
  [[7], [7, 7, 7, 7]],
  [
    [7, 8],
    [7, 8, 7, 8],
  ],
])('a ping-pong of %j has no way back to add', (frames, shown) => {
  const short = { ...sprite, animations: { blink: { frames, durations: [10, 10], repeat: 'pingpong' } } }
  expect([0, 10, 20, 30].map((time) => animate(short, 'blink', time))).toEqual(shown)
})
