/** Options in any combination, on random art. COMBINATIONS=5000 tries that many for each machine, from SEED. */
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { buildExports } from '../../../src/emit/build.ts'
import { convert, SpriteError } from '../../../src/index.ts'
import { machineNames, loadMachine } from '../../../src/machines/index.ts'
import { commonSchema } from '../../../src/core/options/common.ts'
import { contextOf, convertInProject, createProject } from '../../support/project.js'
import { createReads } from '../../../src/project/reads.ts'
import { HOLE } from '../../support/combinations/art.js'
import { ANY, firstWrongPixel, rgbOf } from '../../support/combinations/drawing.js'
import { exampleOf, FITTED } from '../../support/combinations/example.js'
import { bytesIn6502, bytesInC, bytesInZ80 } from '../../support/combinations/listings.js'
import { matchedPictures } from '../../support/combinations/matched.js'
import { faultOf, isOn, isUnloadable, lacksItsNeed, NEEDS, RIVALS } from '../../support/combinations/rules.js'

// `map` makes a level, and levels have their own tests.
const { map: _map, ...spriteSchema } = commonSchema
import { evaluateModule } from '../../support/module.js'
import { firstDifference, scratchFolder } from '../../support/pictures.js'

const numRuns = Number(process.env.COMBINATIONS ?? 30)
const seed = Number(process.env.SEED ?? 1)
const ASSEMBLERS = { cpc: bytesInZ80, cpcplus: bytesInZ80, bbc: bytesIn6502 }

/** A machine's own options come up more often than the many common ones. */
function optionsOf(own) {
  const entries = Object.entries({ ...spriteSchema, ...own }).map(([name, { values = [true] }]) => [
    name,
    fc.oneof(
      { arbitrary: fc.constant(undefined), weight: name in own ? 3 : 9, withCrossShrink: true },
      { arbitrary: fc.constantFrom(...values), weight: 2 },
    ),
  ])
  return fc.record(Object.fromEntries(entries))
}

/** Left alone, nearly every draw would have some option that lacks another or clashes with one. */
function tidied(options, schema, adds) {
  for (const name of Object.keys(options).filter((other) => adds && lacksItsNeed(options, other))) {
    const need = NEEDS[name].find((other) => other in schema)
    if (need) options[need] = true
  }
  for (const [one, other] of RIVALS) if (isOn(options[one]) && isOn(options[other])) delete options[one]
  for (const name of Object.keys(options)) if (lacksItsNeed(options, name)) delete options[name]
  return options
}

async function checkPictures(example, conversion) {
  const { options } = example
  const { sprite } = conversion
  const pictures = matchedPictures(example, conversion)
  expect(sprite.frames).toMatchObject(
    pictures.map(({ width, height, anchor }) => ({ width, height, anchor })),
  )

  const storesNoHoles = options.mask === 'none' || options.order === 'screen'
  const drawsHoles = storesNoHoles || /^(none|fastcopy)$/.test(options.attr)
  for (const [frame, picture] of pictures.entries()) {
    // With `xor`, pen 0 changes nothing.
    const paper = options.op === 'xor' && sprite.pens.includes(0) ? sprite.palette[0] : undefined
    const decoded = Array.from(sprite.codec.decode(sprite, frame).pixels, (pixel, at) =>
      storesNoHoles && picture.colors[at] === HOLE ? HOLE : pixel >>> 24 ? rgbOf(pixel) : HOLE,
    )
    const visible = picture.colors.map((color) => (color === paper ? HOLE : color))
    expect(firstDifference(decoded, visible, picture.width), `frame ${frame} decoded`).toBeNull()

    if (![undefined, 80].includes(options.stride) || isUnloadable(options, sprite, picture)) {
      await expect(firstWrongPixel(example, sprite, frame, picture)).rejects.toThrow(SpriteError)
      continue
    }
    // The darkest blend is value 0 half the time, and without a black layer that shows what is behind.
    const isOpen = (color) => (color === HOLE && drawsHoles) || (color === 42 << 16 && !sprite.black)
    const colors = picture.colors.map((color) => (isOpen(color) ? ANY : color))
    expect(await firstWrongPixel(example, sprite, frame, { ...picture, colors }), `frame ${frame}`).toBeNull()
  }
}

async function checkExports({ machine, specifier, options, frames }, project, sprite) {
  const assembler = ASSEMBLERS[machine]
  const entries = ['bin', 'c', ...(assembler ? ['asm'] : [])].map((format) => ({
    from: specifier,
    out: `out.${format}`,
    name: 'art',
  }))
  const built = buildExports(
    entries,
    contextOf(project, () => {}, createReads()),
  )
  if (frames.some((frame) => isUnloadable(options, sprite, frame)))
    return expect(built).rejects.toThrow(SpriteError)
  const files = await built
  const contents = (name) => files.find(({ path }) => path.endsWith(name)).contents
  const expected = Buffer.from(sprite.data).toString('hex')
  expect(Buffer.from(contents('.bin')).toString('hex')).toBe(expected)
  expect(bytesInC(contents('.c')).toString('hex')).toBe(expected)
  if (assembler) expect(assembler(contents('.asm'), 'art').toString('hex')).toBe(expected)
}

async function checkRefused({ specifier, config }, root) {
  const outcome = convert(specifier, { root, config, onWarn() {} })
  await expect(outcome).rejects.toThrow(SpriteError)
  await expect(outcome).rejects.toThrow(/^art_0\.png: /)
}

async function checkValid(example, root) {
  const { specifier, config } = example
  const outcome = await convert(specifier, { root, config, onWarn() {} })
  const project = createProject(root, config)
  // The plugin converts many pictures with one query, and none may leave anything behind for the next.
  await convertInProject(project, specifier.replace('art_0', 'other'), () => {}).catch(() => {})
  const conversion = await convertInProject(project, specifier, () => {})
  await checkPictures(example, conversion)
  expect(evaluateModule(conversion.sprite)).toStrictEqual(outcome)
  // The source files of the 8-bit machines have 16-bit offsets.
  if (outcome.data.length <= 0xffff) await checkExports(example, project, outcome)
}

describe.each(machineNames)('%s', async (machine) => {
  const own = (await loadMachine(machine)).schema
  const schema = { ...spriteSchema, ...own }

  test('every option can be drawn', () => {
    expect(Object.keys(schema).filter((name) => !schema[name].values && !FITTED.includes(name))).toEqual([])
  })

  test(
    'valid options give the picture everywhere, and all others a SpriteError',
    { timeout: 0 },
    async () => {
      const counts = { valid: 0, refused: 0 }
      const property = fc.asyncProperty(optionsOf(own), fc.noShrink(fc.nat()), async (drawn, artSeed) => {
        const given = Object.fromEntries(Object.entries(drawn).filter(([, value]) => value !== undefined))
        const example = exampleOf(machine, artSeed % 6 ? tidied(given, schema, artSeed % 2) : given, artSeed)
        const folder = scratchFolder(example.files)
        const fault = faultOf(example)
        counts[fault ? 'refused' : 'valid']++
        try {
          await (fault ? checkRefused : checkValid)(example, folder.root)
        } catch (cause) {
          // Art of few pixels may lie wholly on the pen that was drawn to be transparent.
          fc.pre(!cause.message.includes(`all go to transparentPen=${example.options.transparentPen}.`))
          throw new Error(`${example.specifier} (${fault || 'valid'}): ${cause.message}`, { cause })
        } finally {
          folder.remove()
        }
      })
      await fc.assert(property, { seed, numRuns, unbiased: true })
      expect(counts.valid).toBeGreaterThan(numRuns / 3)
      expect(counts.refused).toBeGreaterThan(0)
    },
  )
})
