/** What a reader is, and the picture formats that belong to no machine. A reader loads when its first file comes. */
// oxlint-disable no-control-regex -- Magic numbers are bytes, not text.
import type { Context } from '../context.ts'
import type { CommonOptions } from '../options/common.ts'
import type { Schema } from '../options/schema.ts'
import type { Picture } from './picture.ts'

export interface ReadContext extends Context {
  /** Every format that can be read, the machines' own included. */
  readers: readonly PictureFormat[]
  /** The width of the machine's pixel over its height, for `aspect`; 1 unless given. */
  pixelAspect?: number
}

/** For a reader that takes options, or reads other files beside this one. */
export interface PictureSource<OwnOptions = object> {
  file: string
  options: CommonOptions & OwnOptions
  context: ReadContext
}

export interface PictureReader {
  read(bytes: Uint8Array, source: PictureSource): Picture | Promise<Picture>
}

/** The options that a reader brings. Every machine takes them. */
export interface ReaderOptions {
  schema: Schema
  /** Throws if one of them is given for a file of this other format. */
  refuseFor(format: string, options: object): void
}

export interface PictureFormat {
  name: string
  /** In lower case, the usual one first. */
  extensions: string[]
  /** Matches the first bytes, read as Latin-1. A format without one is known by its extension alone. */
  magic?: RegExp
  options?: ReaderOptions
  /** It takes `layers=`. */
  hasLayers?: boolean
  /** Importing it gives a level, and not a sprite. */
  isLevel?: boolean
  /** One file holds the pictures or the levels of many imports. */
  isArchive?: boolean
  /** Such files lie beside art as references, so a glob among members takes them only if it names their extension. */
  isPhotographic?: boolean
  load: () => Promise<PictureReader>
}

export function readerSchema(readers: readonly PictureFormat[]): Schema {
  return Object.fromEntries(readers.flatMap(({ options }) => Object.entries(options?.schema ?? {})))
}

export const imageFormats: PictureFormat[] = [
  {
    name: 'PNG',
    extensions: ['.png', '.apng'],
    magic: /^\x89PNG\r\n.\n/s,
    load: () => import('./png/index.ts'),
  },
  {
    name: 'BMP',
    extensions: ['.bmp', '.dib'],
    // A DIB starts with the size of its second header, since it lacks the first.
    magic: /^(BM.{12}[\f-|][^ -~]{3}|[(48l|]\0{3}.{8}\x01\0)/s,
    load: () => import('./bmp/index.ts'),
  },
  { name: 'GIF', extensions: ['.gif'], magic: /^GIF8[79]a/, load: () => import('./gif/index.ts') },
  {
    name: 'Aseprite',
    extensions: ['.aseprite', '.ase'],
    magic: /^.{4}\xe0\xa5/s,
    hasLayers: true,
    load: () => import('./aseprite/index.ts'),
  },
  {
    name: 'JPEG',
    extensions: ['.jpg', '.jpeg'],
    magic: /^\xff\xd8\xff/,
    isPhotographic: true,
    load: () => import('./jpeg/index.ts'),
  },
]
