import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { sample } from '../support/programs.js'
import { pictureOf } from '../support/read.js'

const expected = Object.entries(JSON.parse(readFileSync(sample('formats/expected.json'), 'utf8')))
const pictures = expected.filter(([path]) => !/^palette\/|\.json$/.test(path))

const load = (path) => pictureOf(readFileSync(sample('formats', path)), path)
const sha256 = (values) => createHash('sha256').update(values).digest('hex')
const visibleHash = ({ pixels }) => sha256(pixels.map((pixel) => (pixel >>> 24 === 0 ? 0 : pixel)))

test.each(pictures)('%s decodes to its hash', async (path, entry) => {
  const { frames } = await load(path)
  // Only the first frame of this one has a reference picture.
  const checked = path.endsWith('/indexed.aseprite') ? frames.slice(0, 1) : frames
  expect({
    width: frames[0].width,
    height: frames[0].height,
    frames: checked.map(visibleHash),
    indices: entry.indices && sha256(frames[0].indices),
    durations: entry.durationsMs && frames.map(({ duration }) => duration),
  }).toEqual({
    width: entry.width,
    height: entry.height,
    frames: entry.frames ?? [entry.rgba],
    indices: entry.indices,
    durations: entry.durationsMs,
  })
})
