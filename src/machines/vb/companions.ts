/** The other pictures that an import brings in: its right eye, and the members of its tileset. */
import { sha256 } from '@noble/hashes/sha2.js'
import { uint8ArrayToHex } from 'uint8array-extras'
import { blaming } from '../../core/blame.ts'
import type { Palette, Pens } from '../../core/color/rules.ts'
import type { CoreConfig } from '../../core/config.ts'
import { projectName, withinSharedWork } from '../../core/context.ts'
import type { Job, MatchedSheet } from '../../core/contract.ts'
import type { ReadContext } from '../../core/image/formats.ts'
import { suggest } from '../../core/options/suggest.ts'
import { sizeText } from '../../core/sheet/bitmap.ts'
import { findMembers, memberOptions, type Member } from '../../core/sheet/members.ts'
import type { Sheet } from '../../core/sheet/sheet.ts'
import { noProgress, partlyDone } from '../../core/progress.ts'
import { SpriteError } from '../../runtime/error.ts'
import type { VbConfig } from './config.ts'
import type { schema } from './schema.ts'
import { penRules, shadeValues } from './shades.ts'
import { cellsFor, joinRows, dedupeTiles, toTiles, TILE_ROWS, type CharsAndCells } from './tiles.ts'

type VbJob = Job<typeof schema>

export type EyePicture = Pick<MatchedSheet, 'sheet' | 'pens'>

export interface Tileset {
  /** Tells one set of CHARs from another. */
  id: string
  /** How many files it lists. */
  pictures: number
  /** Finds a picture's tiles among the set's. */
  store: (tiles: Uint16Array) => CharsAndCells
}

const ID_BYTES = 8

/** The right eye's picture is cut and shaded as the left eye's is. */
export function loadRight(
  job: VbJob,
  file: string,
  palette: Palette | undefined,
  left: Pens,
): Promise<EyePicture> {
  const label = `right=${projectName(job.context.root, file)}`
  const warn = (message: string): void => job.context.warn(`${label}: ${message}`)
  return blaming(label, async () => {
    const right = await job.jobFor(file, {}, { ...job.context, warn })
    checkSameFrames(job.sheet, right.sheet)
    return right.pens({ ...penRules(job.options), penOfColor: left.penOfColor?.() }, palette)
  })
}

function checkSameFrames(leftSheet: Sheet, rightSheet: Sheet): void {
  const sizesOf = ({ frames, images }: Sheet): string[] => frames.map(({ image }) => sizeText(images[image]))
  const left = sizesOf(leftSheet)
  const right = sizesOf(rightSheet)
  if (left.length !== right.length) {
    throw new SpriteError(
      `its frame count is ${right.length}, and the left eye's ${left.length}. Make them equal.`,
    )
  }
  const frame = left.findIndex((size, i) => size !== right[i])
  if (frame >= 0) {
    throw new SpriteError(
      `frame ${frame} is ${right[frame]}, and the left eye's ${left[frame]}. Make them equal.`,
    )
  }
}

export async function loadTileset(job: VbJob, name: string, palette: Palette | undefined): Promise<Tileset> {
  const { options, context } = job
  const { tilesets = {} }: CoreConfig & VbConfig = context.config
  if (!Object.hasOwn(tilesets, name)) {
    throw new SpriteError(
      `tileset=${name} is not in the config's tilesets. ${suggest(name, Object.keys(tilesets))}`,
    )
  }
  const dedupe = options.dedupe ?? true
  const { blend, key, alpha, match, remap, transparentPen, dither } = options
  const shading = [palette, [...(palette?.penOfColor ?? [])]]
  const inputs = [name, dedupe, shading, blend, key, alpha, match, remap, transparentPen, dither]

  const { chars, id, pictures } = await context.share(`tileset ${JSON.stringify(inputs)}`, (files) =>
    blaming(`tileset=${name}`, async () => {
      const quiet = { ...withinSharedWork(context, files), progress: noProgress }
      const members = await listMembers(tilesets[name], quiet)
      const tiles: Uint16Array[] = []
      for (const member of members) {
        await context.progress.step(partlyDone(`reading tileset=${name}`, tiles.length / members.length))
        tiles.push(
          await blaming(projectName(context.root, member.file), () =>
            memberTiles(job, member, palette, quiet),
          ),
        )
      }
      const chars = dedupeTiles(joinRows(tiles), dedupe).chars.slice()
      return { chars, id: idOf(chars), pictures: new Set(members.map(({ file }) => file)).size }
    }),
  )

  function store(tiles: Uint16Array): CharsAndCells {
    const all = dedupeTiles(joinRows([chars, tiles]), dedupe)
    if (all.chars.length === chars.length)
      return { chars, cells: all.cells.subarray(chars.length / TILE_ROWS) }
    throw new SpriteError(
      `it has tiles that tileset=${name} lacks. List it in the config's tilesets, with the options that cut it, as in "./hero.png?frame=20x20".`,
    )
  }
  return { id, pictures, store }
}

/** Entry by entry, because the order of the list is the order of the CHARs. */
async function listMembers(entries: readonly string[], context: ReadContext): Promise<Member[]> {
  const exclusions = entries.filter((entry) => entry.startsWith('!'))
  const members: Member[] = []
  for (const entry of entries.filter((other) => !exclusions.includes(other))) {
    members.push(...(await findMembers([entry, ...exclusions], context)))
  }
  return members
}

/** A member is cut as its entry says, and takes its shades as the importing picture does. */
async function memberTiles(
  job: VbJob,
  member: Member,
  palette: Palette | undefined,
  context: ReadContext,
): Promise<Uint16Array> {
  const { options } = job
  const { match, remap, transparentPen, dither } = options
  const changes = { ...memberOptions(member, options, context), match, remap, transparentPen, dither }
  const memberJob = await job.jobFor(member.file, changes, context)
  const { pens } = await memberJob.pens(penRules(options), palette)
  const size = cellsFor(pens.images)
  return joinRows(
    shadeValues(options.blend).flatMap((values) => pens.images.map((image) => toTiles(image, size, values))),
  )
}

function idOf(chars: Uint16Array): string {
  return uint8ArrayToHex(sha256(new Uint8Array(chars.buffer)).subarray(0, ID_BYTES))
}
