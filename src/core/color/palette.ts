/** From the `palette` option to a color for each pen. */
import { blaming } from '../blame.ts'
import { projectName, withinSharedWork, type Context } from '../context.ts'
import { readPicture } from '../image/index.ts'
import {
  commonSchema,
  listedColor,
  type CommonOptions,
  type PaletteSource,
  type ImportOptions,
} from '../options/common.ts'
import type { PaletteDefinition } from '../config.ts'
import { parseOptions } from '../options/parse.ts'
import { list } from '../options/schema.ts'
import { splitSpecifier } from '../options/specifier.ts'
import { suggest } from '../options/suggest.ts'
import { SpriteError } from '../../runtime/error.ts'
import { colorOf } from '../../runtime/pixel.ts'
import { extname, resolve } from '../paths.ts'
import { cutSheet } from '../sheet/index.ts'
import { memberOptions } from '../sheet/members.ts'
import type { Sheet } from '../sheet/sheet.ts'
import { computedPalette, type ComputedSource } from './computed.ts'
import { parsePaletteFile } from './palette-files.ts'
import { firstPen, fitToPens, listedPalette, type ColorList } from './palette-list.ts'
import { EMPTY_CELL, readSwatch } from './palette-swatch.ts'
import type { Palette, PenRules } from './rules.ts'
import type { ReadContext } from '../image/formats.ts'

type ListedSource = Exclude<PaletteSource, { name: string }>
type PaletteOrigin = ListedSource | ComputedSource

interface FileEntries {
  pixels: number[]
  /** They are the cells of a picture, which may be empty. */
  isSwatch: boolean
}

/** Editors fill a palette up to this size with one color. */
const PADDED_SIZE = 256

export async function resolvePalette(
  sheet: Sheet,
  options: ImportOptions,
  rules: PenRules,
  context: ReadContext,
): Promise<Palette | undefined> {
  const { palette, transparentPen } = options
  if (!palette) return undefined
  return withSource(palette, context, async (source) => {
    if ('from' in source && options.match === 'index')
      throw new SpriteError(
        'it is computed, so its pens are not those that match=index copies. Remove one of them.',
      )
    if ('from' in source) return computedPalette(source, options, rules, context)
    const colors = await listColors(source, rules, transparentPen, context)
    return fitToPens(listedPalette(colors, rules, transparentPen), sheet, rules, options)
  })
}

/** Whether the options list more colors than there are pens for, for a machine that can have more. */
export async function overflowsPens(
  { palette, transparentPen }: CommonOptions,
  rules: PenRules,
  context: ReadContext,
): Promise<boolean> {
  if (!palette) return false
  return withSource(palette, context, async (source) => {
    if ('from' in source) return false
    const colors = await listColors(source, rules, transparentPen, context)
    return firstPen(rules, transparentPen) + colors.length > rules.count
  })
}

/** Errors get the name of the palette or its file. */
function withSource<T>(
  palette: PaletteSource,
  context: Context,
  use: (source: PaletteOrigin) => Promise<T>,
): Promise<T> {
  if ('list' in palette) return use(palette)
  const source = 'name' in palette ? namedSource(palette.name, context) : palette
  const label = 'name' in palette ? palette.name : projectName(context.root, palette.path)
  return blaming(`palette=${label}`, () => use(source))
}

export function isComputed(palette: PaletteSource | undefined, context: Context): boolean {
  return palette !== undefined && 'name' in palette && 'from' in namedSource(palette.name, context)
}

function namedSource(name: string, { root, config: { palettes = {} } }: Context): PaletteOrigin {
  if (!Object.hasOwn(palettes, name)) {
    const cure = /[./]/.test(name) ? `For a file, write ./${name}.` : suggest(name, Object.keys(palettes))
    throw new SpriteError(`palette=${name} is neither a list of colors nor in the config's palettes. ${cure}`)
  }
  const definition: PaletteDefinition = palettes[name]
  if (typeof definition === 'object' && 'from' in definition) return { ...definition, name }
  const colors = list(listedColor).parse(String(definition), root)
  if (colors) return { list: colors }
  if (typeof definition === 'string') {
    return /[*?{]/.test(definition) ? { name, from: definition } : { path: resolve(root, definition) }
  }
  const bad = definition.find((entry) => !listedColor.parse(String(entry).trim(), root))
  throw new SpriteError(
    `the palette ${name} lists "${bad ?? ''}", which is not a color. Use six hex digits or the machine's numbers; for pictures, write { from: [...] }.`,
  )
}

async function listColors(
  source: ListedSource,
  rules: PenRules,
  transparentPen: number | undefined,
  context: ReadContext,
): Promise<ColorList> {
  if ('list' in source) return source.list
  const { pixels: padded, isSwatch } = await sharedEntries(source.path, rules, context)
  const first = firstPen(rules, transparentPen)
  let entries = withoutPadding(padded, rules.count - first)
  // A file that marks its first entry as transparent counts from pen 0 itself.
  const startsTransparent = entries[0] >>> 24 === 0
  if (first > 0 && startsTransparent) entries = withoutPadding(padded, rules.count).slice(1)
  if (entries.length === 0) throw new SpriteError('it holds no color. Add one.')
  return entries.map((pixel) => (isSwatch && pixel === EMPTY_CELL ? undefined : { color: colorOf(pixel) }))
}

/** Every import may name the same picture, which can be far larger than they are. */
async function sharedEntries(path: string, rules: PenRules, context: ReadContext): Promise<FileEntries> {
  const key = `palette file ${JSON.stringify([path, rules.count, context.pixelAspect])}`
  const { entries, warnings } = await context.share(key, async (files) => {
    const warnings: string[] = []
    const warn = (message: string): void => void warnings.push(message)
    return {
      entries: await readEntries(path, rules, { ...withinSharedWork(context, files), warn }),
      warnings,
    }
  })
  for (const warning of warnings) context.warn(warning)
  return entries
}

/** A picture's path may have a query, which says where in it the swatch is. */
async function readEntries(path: string, rules: PenRules, context: ReadContext): Promise<FileEntries> {
  const [file, query] = splitSpecifier(path)
  const listed = parsePaletteFile(context.files.read(file), extname(file).toLowerCase())
  if (listed && query) throw new SpriteError('only a picture takes a query here. Remove it.')
  if (listed) return { pixels: listed, isSwatch: false }

  const options = memberOptions({ file, query }, parseOptions(commonSchema, []), context)
  const picture = await readPicture(file, options, context)
  const { images } = await cutSheet(picture, file, options, context)
  const cells = readSwatch(images[0], options.alpha, 2 * rules.count)
  if (cells.length === 0 && !query) return { pixels: picture.storedPalette ?? [], isSwatch: false }
  return { pixels: cells, isSwatch: true }
}

/** Drops the color that an editor repeats to fill a palette up. It may be a true last color too, so one stays if there is room. */
function withoutPadding(entries: number[], room: number): number[] {
  const paddingStart = entries.findLastIndex((entry) => entry !== entries.at(-1)) + 1
  const isPadded = entries.length === PADDED_SIZE && room < PADDED_SIZE && paddingStart < PADDED_SIZE - 1
  if (!isPadded) return entries
  return entries.slice(0, paddingStart < room ? paddingStart + 1 : paddingStart)
}
