/** Pictures and folders made on the spot. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { PNG } from 'pngjs'

export const CLEAR = null

/** `colorAt(x, y)` gives 0xRRGGBB, `[0xRRGGBB, alpha]`, or `CLEAR`. */
export function png(width, height, colorAt) {
  const image = new PNG({ width, height })
  for (let at = 0; at < width * height; at++) {
    const value = colorAt(at % width, Math.floor(at / width))
    const [color, alpha] = Array.isArray(value) ? value : value === CLEAR ? [0, 0] : [value, 255]
    image.data.writeUInt32BE(color * 256 + alpha, at * 4)
  }
  return PNG.sync.write(image)
}

/** Rows of letters, each standing for a color. A dot is transparent. */
export function drawing(rows, colors) {
  return png(rows[0].length, rows.length, (x, y) => colors[rows[y][x]] ?? CLEAR)
}

/** A folder holding these files, by relative path. The caller removes it with `remove()`. */
export function scratchFolder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'retro-sprite-')))
  const write = (name, contents) => {
    const path = join(root, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, contents)
    return path
  }
  for (const [name, contents] of Object.entries(files)) write(name, contents)
  return { root, write, remove: () => rmSync(root, { recursive: true, force: true }) }
}

/** A screen's rendering as 0xRRGGBB, row by row. */
export function renderedColors(screen) {
  const bytes = screen.render()
  return Array.from(
    { length: bytes.length / 4 },
    (_, at) => (bytes[at * 4] << 16) | (bytes[at * 4 + 1] << 8) | bytes[at * 4 + 2],
  )
}

/** A seeded source of whole numbers below a limit. */
export function seededRandom(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
    return Math.floor((seed / 2 ** 32) * limit)
  }
}

/** Where two pictures of one width first differ, in words; null if they do not. */
export function firstDifference(actual, expected, width) {
  const at = expected.findIndex((color, i) => color !== actual[i])
  return at < 0
    ? null
    : `${at % width},${Math.floor(at / width)} is ${actual[at]?.toString(16)}, not ${expected[at].toString(16)}`
}
