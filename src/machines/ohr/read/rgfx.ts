/**
 * RGFX: all the sets of one type in a RELOAD document.
 *
 *   rgfx > version, spritesets, backcompat_ids, animations
 *   spritesets > spriteset = number > frameset, defpal, animations
 *   frameset > w, h, format, bits, frame > id, image
 *   backcompat_ids > key = PT digit * 1,000,000 + position > idx = the enemy set's number
 *
 * Source: loading.rbas and allmodex.bas in https://github.com/ohrrpgce/ohrrpgce.
 */
import { remember } from '../../../core/cache.ts'
import { damaged } from '../../../core/image/damage.ts'
import type { Picture } from '../../../core/image/picture.ts'
import { rgba } from '../../../core/image/rgba.ts'
import { checkSize } from '../../../core/limits.ts'
import { SpriteError } from '../../../runtime/error.ts'
import type { SetSource } from './formats.ts'
import type { DefpalEntry, PaletteRecords } from './lumps.ts'
import {
  childOf,
  childrenOf,
  integerOf,
  optionalInteger,
  requiredBytes,
  requiredChild,
  requiredInteger,
} from './nodes.ts'
import type { ReloadNode } from './reload.ts'
import { readAnimations } from './rgfx-animations.ts'
import { chooseSet, pictureOfSet, type StoredSet } from './set.ts'
import { ANY_ENEMY, findType, isEnemy, typeOfFile, type SetType } from './types.ts'

export const RGFX_VERSION = 1
export const KEYS_PER_DIGIT = 1_000_000

/** All the imports of a file have the same root. */
const setsByRoot = new WeakMap<ReloadNode, Map<number, ReloadNode>>()

export async function readRgfx(root: ReloadNode, source: SetSource): Promise<Picture> {
  const { file, options } = source
  const sets = remember(setsByRoot, root, () => setsOf(root))
  const number = chooseSet([...sets.keys()], options.set)
  const set = sets.get(number) as ReloadNode
  const type = options.type === undefined ? rgfxType(file, root) : findType(options.type)
  const frames = readFrames(requiredChild(set, 'frameset'))
  const paletteRecords = paletteRecordsOf(root, set, type)
  const picture = await pictureOfSet({ ...frames, number, type, paletteRecords }, source)
  return { ...picture, animations: readAnimations([root, set], frames.ids) }
}

/** Only a file of enemies says what it holds. Any other is known by its name. */
export function rgfxType(file: string, root: ReloadNode): SetType | undefined {
  return childOf(root, 'backcompat_ids') ? ANY_ENEMY : typeOfFile(file)
}

/** By number. Of two with one number, the last counts. */
export function setsOf(root: ReloadNode): Map<number, ReloadNode> {
  const version = requiredInteger(root, 'version')
  if (version > RGFX_VERSION)
    throw new SpriteError(`RGFX version ${version} is not read. Use a version 1 file.`)
  const sets = childrenOf(requiredChild(root, 'spritesets'), 'spriteset')
  return new Map(sets.map((set) => [integerOf(set), set]))
}

export function frameIds(frameset: ReloadNode | undefined): number[] {
  return childrenOf(frameset, 'frame').map((frame, position) => optionalInteger(frame, 'id') ?? position)
}

export function paletteRecordsOf(
  root: ReloadNode,
  set: ReloadNode,
  type: SetType | undefined,
): PaletteRecords {
  const number = integerOf(set)
  const copy = optionalInteger(set, 'defpal')
  if (!type) return { copy, isUntyped: true }
  if (isEnemy(type)) return { copy, defpal: enemyDefpalEntry(root, number) }
  if (type.digit === undefined) return { copy }
  return { copy, defpal: { digit: type.digit, index: number } }
}

export function enemyKeys(root: ReloadNode): ReloadNode[] {
  return childrenOf(childOf(root, 'backcompat_ids'), 'key')
}

/** An enemy's key says which of the three old lumps it was in, and where. */
export function enemyDefpalEntry(root: ReloadNode, setNumber: number): DefpalEntry | undefined {
  const keyNode = enemyKeys(root).find((other) => optionalInteger(other, 'idx') === setNumber)
  if (!keyNode) return undefined
  const key = integerOf(keyNode)
  return { digit: Math.floor(key / KEYS_PER_DIGIT), index: key % KEYS_PER_DIGIT }
}

function readFrames(frameset: ReloadNode): Pick<StoredSet, 'width' | 'height' | 'ids' | 'images'> {
  const width = requiredInteger(frameset, 'w')
  const height = requiredInteger(frameset, 'h')
  const format = optionalInteger(frameset, 'format') ?? 0
  const bits = optionalInteger(frameset, 'bits') ?? 8
  if (format !== 0 || (bits !== 8 && bits !== 32)) {
    throw new SpriteError(
      `the set has format ${format} with ${bits} bits, which is not read. Export it from the editor as a PNG.`,
    )
  }

  const ids = frameIds(frameset)
  if (ids.length === 0) throw damaged('the set has no frame')
  if (ids.some((id, position) => position > 0 && id <= ids[position - 1]))
    throw damaged("the set's frame ids do not rise")
  checkSize(width, height, ids.length)

  const stored = childrenOf(frameset, 'frame').map((frame) => requiredBytes(frame, 'image'))
  if (stored.some(({ length }) => length !== (width * height * bits) / 8))
    throw damaged(`a frame does not hold ${width}x${height} pixels`)
  // The pens are copied, because other imports share the document.
  const images = bits === 8 ? stored.map((pens) => new Uint8Array(pens)) : stored.map(fromBgra)
  return { width, height, ids, images }
}

function fromBgra(bytes: Uint8Array): Uint32Array {
  const pixels = new Uint32Array(bytes.length / 4)
  for (let at = 0; at < bytes.length; at += 4)
    pixels[at / 4] = rgba(bytes[at + 2], bytes[at + 1], bytes[at], bytes[at + 3])
  return pixels
}
