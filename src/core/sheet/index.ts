/** From a picture to a sheet, in the order in which the options apply. */
import type { Context } from '../context.ts'
import type { ReadContext } from '../image/formats.ts'
import { readPicture } from '../image/index.ts'
import type { Picture, PictureFrame } from '../image/picture.ts'
import type { CommonOptions } from '../options/common.ts'
import { SpriteError } from '../../runtime/error.ts'
import { listedAnimations } from './animations.ts'
import { arrange } from './arrange.ts'
import { clearColor } from './bitmap.ts'
import { cutGrid } from './grid.ts'
import { findLayout } from './layouts.ts'
import { orient } from './orient.ts'
import { cropFrame, reduceFrame } from './reduce.ts'
import { resizeImages } from './resize.ts'
import { readSeries } from './series.ts'
import { DEFAULT_DURATION, type DraftSheet, type Sheet } from './sheet.ts'
import { cutSlices } from './slices.ts'

/** Reads a picture, or its series, and cuts it. */
export async function loadSheet(file: string, options: CommonOptions, context: ReadContext): Promise<Sheet> {
  const read = options.series ? readSeries : readPicture
  return cutSheet(await read(file, options, context), file, options, context)
}

export async function cutSheet(
  source: Picture,
  file: string,
  options: CommonOptions,
  context: ReadContext,
): Promise<Sheet> {
  await context.progress.step('cutting')
  const picture = await cutFrames(source, file, options, context)
  const layout = options.layout === undefined ? source.layout : findLayout(options.layout, context.config)
  const plain = plainSheet(picture)
  // The names in a sheet's JSON are often mere file names, and a slice may still be `Slice 1`.
  const trustsNames = options.names !== undefined || !(options.sheet || options.fromSlices)
  const sheet = layout ? arrange(plain, layout, trustsNames, context.warn) : plain
  const listed = listedAnimations(options.anims ?? [], sheet.frames, context.warn)
  if (options.resize) await context.progress.step('resizing')
  const resized = resizeImages(sheet.images, options, context.pixelAspect)
  return orient({ ...sheet, animations: new Map([...sheet.animations, ...listed]) }, resized, options)
}

async function cutFrames(
  source: Picture,
  file: string,
  options: CommonOptions,
  context: Context,
): Promise<Picture> {
  const { crop, key, names = [] } = options
  let picture = source
  if (crop) picture = mapFrames(picture, (frame) => cropFrame(frame, crop))
  if (key !== undefined) picture = mapFrames(picture, (frame) => clearColor(frame, key))
  if (options.sheet) {
    const { cutAtlas } = await import('./atlas.ts')
    picture = await cutAtlas(picture, file, options.sheet, context)
  }
  if (options.fromSlices) picture = cutSlices(picture)
  if (options.frame ?? options.grid) picture = cutGrid(picture, options)
  picture = mapFrames(picture, (frame, number) => reduceFrame(frame, number, options))
  if (names.length === 0) return picture
  checkNames(names, picture.frames.length)
  return mapFrames(picture, (frame, number) => ({ ...frame, name: names.at(number) }))
}

function mapFrames(picture: Picture, change: (frame: PictureFrame, number: number) => PictureFrame): Picture {
  return { ...picture, frames: picture.frames.map(change) }
}

function checkNames(names: string[], frameCount: number): void {
  if (names.length > frameCount) {
    const actual = frameCount === 1 ? 'there is 1' : `there are ${frameCount}`
    throw new SpriteError(
      `names lists ${names.length} frames, but ${actual}. Shorten it, or check frame= or grid=.`,
    )
  }
  const seen = new Set<string>()
  for (const name of names) {
    if (seen.has(name)) throw new SpriteError(`names lists ${name} twice. Give each frame its own.`)
    seen.add(name)
  }
}

/** Each frame is its own image. */
function plainSheet({ frames, animations, palette, origin }: Picture): DraftSheet {
  return {
    images: frames,
    frames: frames.map(({ name, duration = DEFAULT_DURATION, anchor, boxes }, image) => ({
      image,
      name,
      duration,
      anchor,
      boxes,
    })),
    animations: new Map(animations),
    palette,
    origin,
  }
}
