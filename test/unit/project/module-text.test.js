import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { spriteId } from '../../../src/project/id.ts'
import { moduleText } from '../../../src/project/module-text.ts'
import { parseQuery } from '../../../src/core/options/specifier.ts'
import { spriteOf } from '../../support/convert.js'
import { createSprite } from '../../../src/runtime/module.ts'
import { evaluateModule } from '../../support/module.js'
import { png, seededRandom } from '../../support/pictures.js'

const sheet = (frames) => png(4 * frames, 4, (x, y) => ((x * y) % 3 ? 0xff0000 : 0x0000ff))

test.each([
  ['sprite=cpc', 1],
  ['sprite=cpc&frame=4x4&preshift', 40],
  ['sprite=cpcplus&frame=4x4&rle&anims=walk:0-30', 40],
])('the module for %s equals what convert() gives', async (query, frames) => {
  const sprite = await spriteOf(sheet(frames), query)
  const loaded = evaluateModule(sprite)
  expect(loaded).toStrictEqual(sprite)
  expect(JSON.stringify(loaded)).toBe(JSON.stringify(sprite))
  expect(loaded.codec).toBe(sprite.codec)
})

test('bytes survive, however many values they have, and never take more room than Base64', () => {
  const cases = fc.record({
    seed: fc.nat(),
    length: fc.integer({ min: 0, max: 20_000 }),
    valueCount: fc.integer({ min: 1, max: 256 }),
    percentCommon: fc.integer({ min: 0, max: 100 }),
  })
  const textOf = (data) => moduleText(createSprite({}, { machine: 'cpc', encoding: 'raw', data }))
  let spelledInLetters = 0
  fc.assert(
    fc.property(cases, ({ seed, length, valueCount, percentCommon }) => {
      const random = seededRandom(seed)
      const nextByte = () => 255 - random(random(100) < percentCommon ? 4 : valueCount)
      const data = Uint8Array.from({ length }, nextByte)
      const sprite = createSprite({}, { machine: 'cpc', encoding: 'raw', data })
      expect(evaluateModule(sprite).data).toEqual(data)
      const text = textOf(data)
      if (text.includes('fromLetters(')) spelledInLetters++
      expect(text).toMatch(/^[\n -~]*$/)
      expect(text.length - textOf(new Uint8Array()).length).toBeLessThanOrEqual(Math.ceil(length / 3) * 4)
    }),
    { seed: 1, numRuns: 300 },
  )
  expect(spelledInLetters).toBeGreaterThan(100)
})

test("a sheet's module is shorter than its bytes in Base64, and gzips smaller than they do in hex", async () => {
  const random = seededRandom(1)
  const colors = [0x000000, 0xff0000, 0x0000ff, 0xffff00, 0x808080, 0xffffff]
  let color
  const art = png(256, 256, (x) => (x === 0 || random(6) === 0 ? (color = colors[random(6)]) : color))
  const sprite = await spriteOf(art, 'sprite=cpc')
  const bytes = Buffer.from(sprite.data)
  expect(moduleText(sprite).length).toBeLessThan(0.8 * bytes.toString('base64').length)
  expect(gzipSync(moduleText(sprite)).length).toBeLessThan(gzipSync(bytes.toString('hex')).length)
})

test('an animation named __proto__ is an animation', async () => {
  const { animations } = evaluateModule(await spriteOf(sheet(2), 'sprite=cpc&frame=4x4&anims=__proto__:0-1'))
  expect(Object.keys(animations)).toEqual(['__proto__'])
  expect(Object.getPrototypeOf(animations)).toBe(Object.prototype)
})

test('any text and any plain data survive, in short lists and in long ones', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('__proto__', '</script>', '*/', '`${1}`', '\u2028', '\\', '"'),
  )
  const value = fc.oneof(
    text,
    fc.integer(),
    fc.constantFrom(null, undefined, true),
    fc.uint8Array(),
    fc.array(text),
  )
  const item = fc.record({ name: text, extra: value }, { noNullPrototype: true })
  const plain = fc.record({ name: text, size: fc.constant([1]) }, { noNullPrototype: true })
  const list = fc.oneof(...[item, plain].map((each) => fc.array(each, { maxLength: 40, size: 'max' })))
  fc.assert(
    fc.property(text, list, (key, frames) => {
      const sprite = createSprite(
        {},
        { machine: 'cpc', encoding: 'raw', frames, animations: { [key]: frames } },
      )
      expect(evaluateModule(sprite)).toStrictEqual(sprite)
      expect(moduleText(sprite)).not.toContain('<')
    }),
    { seed: 2, numRuns: 150 },
  )
})

test('every spelling of a query gives one id, which ends with the machine', () => {
  const id = '/a.png?key=%23ff00ff&palette=..%2Fp.txt&rle&sprite=cpc'
  expect(spriteId('/a.png', 'sprite=cpc&rle=true&key=#ff00ff&palette=../p.txt')).toBe(id)
  expect(spriteId('/a.png', 'rle&palette=../p.txt&sprite=cpc&key=%23ff00ff')).toBe(id)
})

test('an id means what its query meant, and resolves to itself', () => {
  const options = fc.dictionary(fc.constantFrom('names', 'sprite', 'preset', 'key'), fc.string())
  fc.assert(
    fc.property(options, (given) => {
      const query = Object.entries(given)
        .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
        .join('&')
      const canonical = spriteId('', query).slice(1)
      expect(parseQuery(canonical)).toEqual(parseQuery(query))
      expect(spriteId('', canonical).slice(1)).toBe(canonical)
    }),
    { seed: 3 },
  )
})
