/** How much room the bytes of real art take in modules, beside Base64 and hex. */
import { readdirSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { bytesExpression } from '../../build/project/bytes-text.js'
import { convert } from '../../dist/index.js'
import { sample } from '../support/programs.js'
import { report } from './measure.js'

const root = sample('art')
const pictures = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) =>
  name.endsWith('.png'),
)

const SPELLINGS = {
  ours: bytesExpression,
  Base64: (bytes) => `fromBase64("${Buffer.from(bytes).toString('base64')}")`,
  hex: (bytes) => `fromHex("${Buffer.from(bytes).toString('hex')}")`,
}

for (const query of ['cpc', 'cpc&rle', 'cpcplus&rle&frame=16x16', 'bbc', 'n64', 'vb', 'ohr']) {
  const conversions = pictures.map((name) => convert(`${name}?sprite=${query}`, { root, onWarn() {} }))
  // Some pictures are too large for a machine, or are not made of such frames.
  const arrays = (await Promise.allSettled(conversions)).flatMap(({ value }) => (value ? [value.data] : []))
  const data = Buffer.concat(arrays)
  for (const [name, spell] of Object.entries(SPELLINGS)) {
    const text = arrays.map(spell).join('\n')
    const label = `sprite=${query}, ${arrays.length} pictures, ${name}`
    report(`${label}: over the bytes`, text.length / data.length, 'x')
    report('  both gzipped', gzipSync(text).length / gzipSync(data).length, 'x')
  }
}
