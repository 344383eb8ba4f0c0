/** From a level's file to a sheet of its tiles, and back to a level once a machine has converted those. */
import type { Sprite } from '../../runtime/sprite.ts'
import { indexedIfExact } from '../image/canvas.ts'
import type { PictureSource } from '../image/formats.ts'
import { readSharedFile } from '../image/index.ts'
import type { Picture } from '../image/picture.ts'
import type { CommonOptions } from '../options/common.ts'
import { cutSheet } from '../sheet/index.ts'
import type { Sheet } from '../sheet/sheet.ts'
import type { Size } from '../sizes.ts'
import { assembleLevel, type ConvertedLevel } from './assemble.ts'
import { composeLevel, type ComposedLevel } from './compose.ts'
import { CUTTING_OPTIONS, levelFormatOf } from './formats.ts'
import { readPictureAsLevel } from './from-picture.ts'
import type { SourceLevel } from './model.ts'

/** What a level needs to know of its machine. */
export interface TileHardware {
  /** It draws a tile mirrored, so a flipped tile needs no frame of its own. */
  flipsTiles?: boolean
  isBigEndian?: boolean
}

export interface LoadedLevel {
  sheet: Sheet
  /** Takes the sprite that the machine made of `sheet`. */
  withTiles(sprite: Sprite): ConvertedLevel
}

export async function loadLevel(source: PictureSource, hardware: TileHardware): Promise<LoadedLevel> {
  const { options, context } = source
  const level = await readSource(source)
  await context.progress.step('composing the level')
  const composed = composeLevel(level, { flatten: options.flatten, hardwareFlips: hardware.flipsTiles })
  const byImage = await cutSheet(tilePicture(level, composed), source.file, tileOptions(options), context)
  const sheet = { ...byImage, frames: composed.frames.map((image) => byImage.frames[image]) }
  const { isBigEndian = false } = hardware
  return {
    sheet,
    withTiles: (sprite) => assembleLevel(level, composed, { sprite, size: sheet.images[0], isBigEndian }),
  }
}

/** A level's tiles as the frames of a picture. */
export async function read(bytes: Uint8Array, source: PictureSource): Promise<Picture> {
  const level = await readSource(source, bytes)
  return tilePicture(level, composeLevel(level, source.options))
}

async function readSource(source: PictureSource, bytes?: Uint8Array): Promise<SourceLevel> {
  const { file, options, context } = source
  const format = levelFormatOf(file)
  if (!format) return readPictureAsLevel(source, options.map as Size)
  for (const other of context.readers) other.options?.refuseFor(format.name, options)
  const editor = await format.loadEditor()
  bytes ??= format.isArchive ? await readSharedFile(file, context) : context.files.read(file)
  return editor.readLevel(bytes, source)
}

function tilePicture({ palette }: SourceLevel, { images }: ComposedLevel): Picture {
  return indexedIfExact(images, palette)
}

/** The key was applied before the tiles were composed. */
function tileOptions(options: CommonOptions): CommonOptions {
  return { ...options, ...Object.fromEntries(['key', ...CUTTING_OPTIONS].map((name) => [name, undefined])) }
}
