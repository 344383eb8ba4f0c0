import { posix, win32 } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { basename, relative, resolve } from '../../../src/core/paths.ts'

test('outside Windows, a backslash is part of a name', () => {
  const path = resolve('/game/art', '../a\\b.png')
  expect(path).toBe(posix.resolve('/game/art', '../a\\b.png'))
  expect(basename(path, '.png')).toBe('a\\b')
  expect(relative('/game', path)).toBe('a\\b.png')
})

test.each(['C:/game', '//server/share/game'])('under %s, a backslash is a separator', (root) => {
  expect(resolve(root, 'art\\b.png')).toBe(win32.resolve(root, 'art\\b.png').replaceAll('\\', '/'))
})

test('paths resolve and relate as in Node, tidy or not', () => {
  const segments = fc.array(fc.constantFrom('a', 'ab', '.a', '..a', '.', '..', ''), { maxLength: 4 })
  const path = segments.map((parts) => ['/game', ...parts].join('/'))
  const agrees = (from, to) => {
    expect(resolve(from, to)).toBe(posix.resolve(from, to))
    expect(relative(from, to)).toBe(posix.relative(from, to))
  }
  fc.assert(fc.property(path, path, agrees), { seed: 1, numRuns: 500 })
})

test('a name resolves from a folder as in Node, and from the root too', () => {
  for (const folder of ['/', '/game', '/game/', '/game/..']) {
    for (const name of ['a.png', 'art/a.png', './a.png', '../a.png', 'art/', '']) {
      const path = posix.resolve(folder, name)
      expect(resolve(folder, name)).toBe(path)
      expect(relative(folder, path)).toBe(posix.relative(folder, path))
    }
  }
  expect(resolve('/game', 'C:/art/a.png')).toBe('C:/art/a.png')
})
