/** What the screens of all machines promise alike. */
import { describe, expect, test } from 'vitest'
import { SpriteError } from '../../../src/index.ts'
import { machineNames } from '../../../src/machines/index.ts'
import { toRgba } from '../../../src/runtime/index.ts'
import { swapSprite } from '../../../src/runtime/update.ts'
import { spriteOf } from '../../support/convert.js'
import { png } from '../../support/pictures.js'

const picture = png(16, 16, () => 0xff0000)
const isBlack = (screen) => new Uint32Array(screen.render().buffer).every((pixel) => pixel === 0xff000000)

describe.each(machineNames)('%s', async (machine) => {
  const { createScreen } = await import(`../../../src/runtime/${machine}/index.ts`)
  const sprite = await spriteOf(picture, `sprite=${machine}`)

  test('a place that is no number, or far away, draws nothing', () => {
    const screen = createScreen()
    for (const far of [NaN, Infinity, -Infinity, 1024 + 8, 2 ** 16 + 8, 2 ** 32 + 8]) {
      screen.draw(sprite, far, 8)
      screen.draw(sprite, 8, far)
    }
    expect(isBlack(screen)).toBe(true)
    screen.draw(sprite, 8, 8)
    expect(isBlack(screen)).toBe(false)
  })

  test('an op that the machine lacks is refused', () => {
    expect(() => createScreen().draw(sprite, 0, 0, { op: 'over' })).not.toThrow()
    expect(() => createScreen().draw(sprite, 0, 0, { op: 'and' })).toThrow(SpriteError)
  })
})

test("a frame's name follows a hot update that moves it", async () => {
  const redThenBlue = png(4, 2, (x) => (x < 2 ? 0xff0000 : 0x0000ff))
  const load = (names) => spriteOf(redThenBlue, `sprite=cpc&frame=2x2&names=${names}`)
  const sprite = await load('on,off')
  const firstPixel = () => [...toRgba(sprite, 'on').data.subarray(0, 3)]
  expect(firstPixel()).toEqual([255, 0, 0])
  swapSprite(sprite, await load('off,on'))
  expect(firstPixel()).toEqual([0, 0, 255])
})
