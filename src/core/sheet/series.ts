/** `series`: one file for each frame. Whichever member is imported, the result is the same. */
import { blaming } from '../blame.ts'
import { remember } from '../cache.ts'
import type { Context } from '../context.ts'
import { readPicture } from '../image/index.ts'
import { checkFrameCount, checkPixelCount } from '../limits.ts'
import type { Picture, PictureFrame } from '../image/picture.ts'
import type { CommonOptions } from '../options/common.ts'
import { SpriteError } from '../../runtime/error.ts'
import { basename, dirname, extname, join } from '../paths.ts'
import { partlyDone } from '../progress.ts'
import { compareNaturally } from './natural.ts'
import type { ReadContext } from '../image/formats.ts'

interface SeriesFile {
  file: string
  /** What the members of a series have in common. */
  family: string
  /** The frame's name, which tells the members apart. */
  name: string
}

export async function readSeries(
  path: string,
  options: CommonOptions,
  context: ReadContext,
): Promise<Picture> {
  const members = await listMembers(path, context)
  checkFrameCount(members.length)
  const frames: PictureFrame[] = []
  let palette: number[] | undefined
  let pixelCount = 0
  for (const { file, name } of members) {
    await context.progress.step(partlyDone('reading', frames.length / members.length))
    const picture = await blaming(file, () => readPicture(join(dirname(path), file), options, context))
    const [frame] = picture.frames
    if (picture.frames.length > 1) {
      throw new SpriteError(
        `${file} is animated, but a series takes one frame from each file. Remove series.`,
      )
    }
    pixelCount += frame.pixels.length
    checkPixelCount(pixelCount)
    frames.push({ ...frame, name })
    if (picture.palette) palette = extendPalette(palette ?? [], picture.palette)
  }
  return { frames, palette }
}

/** Editors often cut a palette short after the last pen that the file uses, so a later file may have more. */
function extendPalette(palette: number[], other: number[]): number[] {
  return [...palette, ...other.slice(palette.length)]
}

async function listMembers(path: string, { files, share }: Context): Promise<SeriesFile[]> {
  const imported = parseMember(basename(path))
  if (!imported) {
    throw new SpriteError(
      'series needs a name like hero_walk.png or hero1.png. Rename the files, or remove series.',
    )
  }
  const folder = dirname(path)
  // One folder may hold the frames of hundreds of series.
  const families = await share(`series ${folder}`, async (shared) => byFamily(shared.list(folder)))
  const members = (families.get(imported.family) ?? []).toSorted((a, b) => compareNaturally(a.name, b.name))
  // Reading a misspelled file gives the usual error.
  if (!members.some(({ name }) => name === imported.name)) files.read(path)
  // A host may refuse a member whose very name is secret, so that comes before any message that names one.
  for (const { file } of members) files.read(join(folder, file))
  const twin = members.findIndex(({ name }, i) => name === members[i + 1]?.name)
  if (twin >= 0) {
    const [a, b] = members.slice(twin)
    throw new SpriteError(`${a.file} and ${b.file} are both frame ${a.name} of the series. Remove one.`)
  }
  return members
}

function byFamily(files: string[]): Map<string, SeriesFile[]> {
  const families = new Map<string, SeriesFile[]>()
  for (const member of files.flatMap((file) => parseMember(file) ?? []))
    remember(families, member.family, () => []).push(member)
  return families
}

/** A frame's name is what follows the last underscore, or else the number at the end. */
function parseMember(file: string): SeriesFile | undefined {
  const extension = extname(file)
  const stem = basename(file, extension).normalize()
  const match = /^(.*_)([^_]+)$/.exec(stem) ?? /^(.*?)(\d+)$/.exec(stem)
  if (!match) return undefined
  const [, prefix, name] = match
  return { file, family: `${prefix}/${extension}`.toLowerCase(), name }
}
