/** The Z80 compiler's figures on the benchmark pictures, as counted by the independent Z80. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createZ80 } from './z80.js'

const root = join(import.meta.dirname, '../vectors/cpc-bench')
export const manifest = JSON.parse(readFileSync(join(root, 'manifest.json'), 'utf8'))
const CODE = 0x8000

export const sum = (values) => values.reduce((total, value) => total + value, 0)

function timer(sprite) {
  const z80 = createZ80()
  return (offset, hl) => {
    z80.memory.set(sprite.data.subarray(offset, offset + 0x4000), CODE)
    return z80.call(CODE, { hl }).nops
  }
}

/** The NOPs to draw the first frame, as a mean over the start lines. */
export function meanNops(sprite) {
  const time = timer(sprite)
  const lines = [0, 1, 2, 3, 4, 5, 6, 7].filter((line) => line % sprite.lineAlign === 0)
  return (
    sum(lines.map((line) => time(sprite.frames[0].entries[0][line], 0xc000 + line * 0x800))) / lines.length
  )
}

export function softwareSprites(convert, query) {
  return Promise.all(
    manifest.software.map(({ file, mode, pensFirmware }) =>
      convert(`${file}?sprite=cpc&mode=${mode}&palette=${pensFirmware.join()}&${query}`, {
        root,
        onWarn() {},
      }),
    ),
  )
}

/** `{ nops, bytes }` for each software sprite, compiled. */
export async function softwareFigures(convert, query) {
  const sprites = await softwareSprites(convert, `compiled&${query}`)
  return sprites.map((sprite) => ({ nops: meanNops(sprite), bytes: sprite.data.length }))
}

/** `{ nops, bytes }` for each frame of each animation: of its delta, or with `delta=false` its full upload. */
export async function hardwareFigures(convert, query) {
  const palette = manifest.hardwarePensRgb12FromPen1.map((rgb) => rgb.replace(/./g, '$&$&')).join()
  const figures = []
  for (const { file } of manifest.hardware) {
    const sprite = await convert(`${file}?sprite=cpcplus&frame=16x16&palette=${palette}&compiled&${query}`, {
      root,
    })
    const time = timer(sprite)
    const ends = [...sprite.uploads.map(({ offset }) => offset), sprite.data.length].sort((a, b) => a - b)
    for (const { from, offset } of sprite.uploads) {
      if (from === null && !query.includes('delta=false')) continue
      figures.push({ nops: time(offset, 0x4000), bytes: ends.find((end) => end > offset) - offset })
    }
  }
  return figures
}

export function totalOf(figures) {
  return { nops: sum(figures.map(({ nops }) => nops)), bytes: sum(figures.map(({ bytes }) => bytes)) }
}
