/** Which imports are levels. All the rest of this folder loads when the first one comes. */
import { SpriteError } from '../../runtime/error.ts'
import type { PictureFormat, PictureSource } from '../image/formats.ts'
import { namedFormat } from '../image/identify.ts'
import type { CommonOptions } from '../options/common.ts'
import { parseQuery } from '../options/specifier.ts'
import type { SourceLevel } from './model.ts'

export interface LevelFormat extends PictureFormat {
  loadEditor(): Promise<{ readLevel(bytes: Uint8Array, source: PictureSource): Promise<SourceLevel> }>
}

/** Read as a picture, as a member of a palette is, a level gives its tiles. */
const asPicture = { isLevel: true, hasLayers: true, load: () => import('./index.ts') }

export const levelFormats: LevelFormat[] = [
  { name: 'Tiled', extensions: ['.tmx', '.tmj'], ...asPicture, loadEditor: () => import('./tiled/index.ts') },
  // Apart, so that a glob for the other two does not take every JSON file.
  { name: 'Tiled', extensions: ['.json'], ...asPicture, loadEditor: () => import('./tiled/index.ts') },
  {
    name: 'LDtk',
    extensions: ['.ldtk'],
    ...asPicture,
    isArchive: true,
    loadEditor: () => import('./ldtk/index.ts'),
  },
]

/** These cut a picture into frames, or name them. A level has done that itself. */
export const CUTTING_OPTIONS = 'crop frame grid sheet series fromSlices names anims layout'.split(' ')

const LEVEL_OPTIONS = ['flatten', 'tiles']

export function levelFormatOf(file: string): LevelFormat | undefined {
  return namedFormat(file, levelFormats)
}

export function isLevelImport(file: string, options: CommonOptions): boolean {
  return options.map !== undefined || levelFormatOf(file) !== undefined
}

/** Only the import's own query is held to this. Defaults and presets serve sprites and levels alike. */
export function refuseUnfitOptions(file: string, queryText: string, options: CommonOptions): void {
  const { what, unfit } = unfitOptions(levelFormatOf(file), options)
  const given = unfit.filter((name) => (options as Record<string, unknown>)[name])
  const asked = given.find((name) => parseQuery(queryText).has(name))
  if (asked) throw new SpriteError(`${asked} does not apply to ${what}. Remove it.`)
}

function unfitOptions(
  format: LevelFormat | undefined,
  { map }: CommonOptions,
): { what: string; unfit: string[] } {
  if (format?.name === 'LDtk') return { what: 'a level', unfit: ['map', ...CUTTING_OPTIONS] }
  if (format) return { what: 'a Tiled map', unfit: ['map', 'level', ...CUTTING_OPTIONS] }
  if (!map) return { what: 'a picture without map=', unfit: ['level', ...LEVEL_OPTIONS] }
  return {
    what: 'a picture with map=',
    unfit: ['level', ...CUTTING_OPTIONS.filter((name) => name !== 'crop')],
  }
}
