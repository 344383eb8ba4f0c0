import { expect, test, vi } from 'vitest'
import { parsingOnce } from '../../../../src/core/cache.ts'
import { ldtk, ldtkField, ldtkLayer, ldtkLevel, levelOf } from '../../../support/levels.js'
import { properties, tag, tileLayer, tileset, tmx } from '../../../support/levels.js'
import { png } from '../../../support/pictures.js'

const QUERY = 'sprite=n64&format=rgba32'

function project(fieldInstances) {
  const layers = [ldtkLayer('Walls', 'IntGrid', { intGridCsv: [1, 0] })]
  return ldtk({ levels: ['One', 'Two'].map((name) => ldtkLevel(name, layers, { fieldInstances })) })
}

test('a file is parsed again only when its bytes differ', () => {
  const parse = vi.fn((bytes) => bytes[0])
  const open = parsingOnce(parse)
  expect([1, 1, 2, 2].map((byte) => open('file', Uint8Array.of(byte)))).toEqual([1, 1, 2, 2])
  expect(parse).toHaveBeenCalledTimes(2)
})

test('the levels of an LDtk project parse it once between them', async () => {
  const files = { 'once.ldtk': project([]) }
  const parse = vi.spyOn(JSON, 'parse')
  for (const level of ['One', 'Two']) await levelOf(files, `once.ldtk?${QUERY}&level=${level}`)
  const parses = parse.mock.calls.filter(([text]) => text === files['once.ldtk'])
  parse.mockRestore()
  expect(parses).toHaveLength(1)
})

test('a program that changes a level does not change the next one from that file', async () => {
  const files = { 'game.ldtk': project([ldtkField('icon', 'Tile', { x: 4 })]) }
  const first = await levelOf(files, `game.ldtk?${QUERY}`)
  first.properties.icon.x = 99
  expect((await levelOf(files, `game.ldtk?${QUERY}`)).properties.icon).toEqual({ x: 4 })
})

test('a map shows an edit of its tileset, and of that picture', async () => {
  const map = tmx(
    { width: 1, height: 1 },
    tag('tileset', { firstgid: 1, source: 'set.tsx' }),
    tileLayer('a', [[1]]),
  )
  for (const [damage, gray] of [
    [1, 0x404040],
    [2, 0x808080],
  ]) {
    const set = tileset({}, tag('tile', { id: 0 }, properties(['damage', 'int', damage])))
    const files = { 'map.tmx': map, 'set.tsx': set, 'tiles.png': png(4, 4, () => gray) }
    const { tileInfo, tiles } = await levelOf(files, `map.tmx?${QUERY}`)
    expect(tileInfo[0].properties).toEqual({ damage })
    expect(tiles.data[0]).toBe(gray & 0xff)
  }
})
