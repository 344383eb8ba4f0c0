/** The packers, against the formats' own streams, and the unpackers, on processors that are not ours. */
import { describe, expect, test } from 'vitest'
import { assemble as assemble6502 } from '../../../src/cpu/6502/assemble.ts'
import { unpackingCycles, zx0Unpacker as unpacker6502 } from '../../../src/cpu/6502/unpack-zx0.ts'
import { assemble as assembleZ80 } from '../../../src/cpu/z80/assemble.ts'
import { unpackingNops, zx0Unpacker as unpackerZ80 } from '../../../src/cpu/z80/unpack-zx0.ts'
import { checkPackable, PACKERS } from '../../../src/emit/compress/index.ts'
import { create6502 } from '../../support/mos6502.js'
import { seededRandom } from '../../support/pictures.js'
import { PACK_VECTORS, unpack } from '../../support/unpack.js'
import { createZ80 } from '../../support/z80.js'

const hex = (bytes) => Buffer.from(bytes).toString('hex')

function noise(length, values, seed = 1) {
  const random = seededRandom(seed)
  return Uint8Array.from({ length }, () => random(values))
}

/** Literals and copies, of lengths up to `longest`. */
function patchwork(seed, length, longest) {
  const random = seededRandom(seed)
  const bytes = [random(256)]
  while (bytes.length < length) {
    const count = 1 + random(1 + random(longest))
    const offset = random(3) === 0 ? undefined : 1 + random(1 + random(bytes.length))
    for (let n = 0; n < count; n++) bytes.push(offset ? bytes[bytes.length - offset] : random(256))
  }
  return Uint8Array.from(bytes)
}

const SAMPLES = [
  ...[1, 2, 3, 255, 256, 257, 258, 513, 514, 4097].flatMap((length) => [
    new Uint8Array(length),
    noise(length, 256),
  ]),
  Uint8Array.from([...noise(512, 256), ...noise(512, 256)]),
  ...Array.from({ length: 24 }, (_, seed) => patchwork(seed + 1, 1 + 60 * seed, 2 ** (1 + (seed % 10)))),
]

describe.each(PACK_VECTORS)('$name', ({ data, zx0, zx7b }) => {
  test("the tests' decoders read the formats' own streams", () => {
    expect(hex(unpack.zx0(zx0))).toBe(hex(data))
    expect(hex(unpack.zx7b(zx7b))).toBe(hex(data))
  })

  test('ZX0 is within 0.5% of optimal', () => {
    const stream = PACKERS.zx0(data)
    expect(hex(unpack.zx0(stream))).toBe(hex(data))
    expect(stream.length).toBeLessThanOrEqual(1.005 * zx0.length)
  })

  test("ZX7B is no larger than its author's", () => {
    const stream = PACKERS.zx7b(data)
    expect(hex(unpack.zx7b(stream))).toBe(hex(data))
    expect(stream.length).toBeLessThanOrEqual(zx7b.length)
  })
})

describe.each(['zx0', 'zx7b'])('%s', (packer) => {
  const roundTrip = (data) => unpack[packer](PACKERS[packer](data))

  test('gives back runs, noise and copies of every size', () => {
    for (const data of SAMPLES) expect(hex(roundTrip(data))).toBe(hex(data))
  })

  test.each([128, 129, 2176, 2177, 32640, 32641])('gives back a repeat from %i bytes before', (offset) => {
    const data = new Uint8Array(offset + 100)
    data.set(noise(100, 256))
    data.set(noise(100, 256), offset)
    expect(hex(roundTrip(data))).toBe(hex(data))
    const isInReach = offset <= (packer === 'zx0' ? 32640 : 2176)
    expect(PACKERS[packer](data).length < 200).toBe(isInReach)
  })

  test('packs a run of over 64 KB into a few bytes', () => {
    const data = new Uint8Array(70000).fill(7)
    expect(hex(roundTrip(data))).toBe(hex(data))
    expect(PACKERS[packer](data).length).toBeLessThan(20)
  })

  test('refuses no bytes, and over 1 MB', () => {
    expect(() => checkPackable('data', new Uint8Array(0))).toThrow('no bytes to pack')
    expect(() => checkPackable('data', new Uint8Array(2 ** 20 + 1))).toThrow('over the limit of 1 MB')
  })
})

const CODE = 0x300
const streams = () => [
  ...PACK_VECTORS.map(({ data, zx0 }) => ({ data, stream: zx0 })),
  ...SAMPLES.map((data) => ({ data, stream: PACKERS.zx0(data) })),
]

describe('the Z80 unpacker', () => {
  const { bytes } = assembleZ80(unpackerZ80(), CODE)
  // One processor serves all, since the code changes itself and must not depend on its last run.
  const z80 = createZ80()
  z80.memory.set(bytes, CODE)

  function run(stream, length) {
    z80.memory.fill(0xe5, 0x4000).set(stream, 0x4001)
    const { nops, writes } = z80.call(CODE, { hl: 0x4001, de: 0x8003 })
    expect(writes.filter((at) => at >= CODE + bytes.length)).toHaveLength(length)
    expect([z80.registers.hl, z80.registers.de]).toEqual([0x4001 + stream.length, 0x8003 + length])
    return { nops, output: z80.memory.subarray(0x8003, 0x8003 + length) }
  }

  test('unpacks, in the time that is reported', () => {
    for (const { data, stream } of streams()) {
      const { nops, output } = run(stream, data.length)
      expect(hex(output)).toBe(hex(data))
      expect(unpackingNops(stream, data.length)).toBe(nops)
    }
  })

  test('has the size and the time that the manual gives', () => {
    expect(bytes).toHaveLength(246)
    expect(PACK_VECTORS.reduce((sum, { data, zx0 }) => sum + run(zx0, data.length).nops, 0)).toBe(875439)
  })
})

describe('the 6502 unpacker', () => {
  const { bytes } = assemble6502(unpacker6502(), CODE)
  const cpu = create6502()
  cpu.memory.set(bytes, CODE)

  function run(stream, length, misalignment = 0) {
    const source = 0x400 + misalignment
    const destination = 0x8000 + misalignment
    cpu.memory.fill(0xe5, 0x400).set(stream, source)
    cpu.setWord(0x72, source)
    cpu.setWord(0x70, destination)
    const { cycles, written } = cpu.call(CODE)
    expect([...written].filter((at) => at >= 0x200)).toHaveLength(length)
    expect([...written].filter((at) => at < 0x70 || (at > 0x79 && at < 0x100))).toEqual([])
    return { cycles, output: cpu.memory.subarray(destination, destination + length) }
  }

  test('unpacks at any address', () => {
    for (const { data, stream } of streams())
      expect(hex(run(stream, data.length, 251).output)).toBe(hex(data))
  })

  test('has the size and the time that the manual gives, which is the time that is reported', () => {
    const times = PACK_VECTORS.map(({ data, zx0 }) => run(zx0, data.length).cycles)
    expect(PACK_VECTORS.map(({ data, zx0 }) => unpackingCycles(zx0, data.length))).toEqual(times)
    expect([bytes.length, times.reduce((sum, cycles) => sum + cycles)]).toEqual([211, 2629873])
  })
})
