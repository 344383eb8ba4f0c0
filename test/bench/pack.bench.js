/** The packers' sizes, and their time against that of Brotli on the same bytes. */
import { brotliCompressSync } from 'node:zlib'
import { PACKERS } from '../../build/emit/compress/index.js'
import { seededRandom } from '../support/pictures.js'
import { PACK_VECTORS } from '../support/unpack.js'
import { report, timeSideBySide } from './measure.js'

const ROUNDS = { rounds: 3, warmUp: 1 }
const total = (list) => list.reduce((sum, { length }) => sum + length, 0)

function timeAll(inputs) {
  const packers = Object.entries({ ...PACKERS, brotli: brotliCompressSync })
  const jobs = packers.map(([name, pack]) => [name, () => inputs.map((data) => pack(data))])
  return timeSideBySide(Object.fromEntries(jobs), ROUNDS)
}

const vectors = PACK_VECTORS.map(({ data }) => data)
for (const [name, pack] of Object.entries(PACKERS)) {
  const reference = total(PACK_VECTORS.map((vector) => vector[name]))
  const atMost = name === 'zx0' ? Math.floor(reference * 1.001) : reference
  report(`${name}: the vectors`, total(vectors.map((data) => pack(data))), 'bytes', { atMost })
}
const { zx0, zx7b, brotli } = await timeAll(vectors)
report("zx0: the vectors' time over Brotli's", zx0 / brotli, 'x', { atMost: 9 })
report("zx7b: the vectors' time over Brotli's", zx7b / brotli, 'x')

const random = seededRandom(1)
const HARD_DATA = {
  'one run': () => 0,
  'a period of 80': (at) => at % 80,
  noise: () => random(256),
  'noise of two values': () => random(2),
}

for (const [kind, byteAt] of Object.entries(HARD_DATA)) {
  for (const kilobytes of [32, 64]) {
    const times = await timeAll([Uint8Array.from({ length: kilobytes * 1024 }, (_, at) => byteAt(at))])
    for (const name of Object.keys(PACKERS)) report(`${name}: ${kilobytes} KB of ${kind}`, times[name], 'ms')
  }
}
