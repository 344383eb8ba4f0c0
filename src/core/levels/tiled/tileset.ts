/** One of Tiled's tilesets: a picture cut into tiles, or a collection with a picture for each. */
import * as v from 'valibot'
import { SpriteError } from '../../../runtime/error.ts'
import { blaming } from '../../blame.ts'
import { parsingOnce, remember } from '../../cache.ts'
import { projectName } from '../../context.ts'
import { damaged } from '../../image/damage.ts'
import type { Raster } from '../../image/picture.ts'
import { contains, copyRect } from '../../sheet/bitmap.ts'
import { checked } from '../document.ts'
import { fileNamedIn, hasPicture, loadPicture, parseTiled, type TiledFile } from './files.ts'
import { tilesetShape, type TiledTile, type TiledTileset, type TilesetEntry } from './shapes.ts'

export interface OpenTileset extends Omit<TiledTileset, 'tiles'> {
  /** Those that the file says something about, by id. */
  tiles: Map<number, TiledTile>
  /** One more than the highest id. */
  countTiles(): Promise<number>
  /** Undefined if there is no such tile. */
  imageOf(id: number): Promise<Raster | undefined>
}

const table = v.optional(v.record(v.string(), v.unknown()), {})
const oldTiles = v.object({ tiles: table, tileproperties: table })

/** The maps of a game share their tilesets. */
const readTileset = parsingOnce(async (bytes) => checkedTileset(Object(await parseTiled(bytes, 'tileset'))))

/** `owner` is the map or the template that has the entry. No picture is read yet. */
export async function openTileset(entry: TilesetEntry, owner: TiledFile): Promise<OpenTileset> {
  if (entry.source === undefined) return tilesetFrom(checkedTileset(entry), owner)
  const file = fileNamedIn(owner, entry.source)
  return blaming(projectName(file.context.root, file.path), async () =>
    tilesetFrom(await readTileset(file.path, file.context.files.read(file.path)), file),
  )
}

function checkedTileset(document: Record<string, unknown>): TiledTileset {
  return checked(tilesetShape, withTileList(document))
}

/** Before Tiled 1.2, JSON had the tiles and their properties in two objects, by id. */
function withTileList(document: Record<string, unknown>): unknown {
  if (Array.isArray(document.tiles)) return document
  const { tiles, tileproperties } = checked(oldTiles, document)
  const ids = Object.keys({ ...tiles, ...tileproperties })
  return {
    ...document,
    tiles: ids.map((id) => ({ ...Object(tiles[id]), id, properties: tileproperties[id] })),
  }
}

function tilesetFrom(tileset: TiledTileset, file: TiledFile): OpenTileset {
  const tiles = new Map(tileset.tiles.map((tile) => [tile.id, tile]))
  return { ...tileset, tiles, ...(hasPicture(tileset) ? cutPicture(tileset, file) : collection(tiles, file)) }
}

type TileImages = Pick<OpenTileset, 'countTiles' | 'imageOf'>

/** The picture decides how many tiles there are, as in Tiled: the file's own count may be out of date. */
function cutPicture(tileset: TiledTileset, file: TiledFile): TileImages {
  const { tilewidth: width, tileheight: height, margin, spacing } = tileset
  if (width === 0 || height === 0) throw damaged('its tiles have no size')
  const fitting = (length: number, side: number): number =>
    Math.max(0, Math.floor((length - margin + spacing) / (side + spacing)))
  let loaded: Promise<Raster> | undefined

  async function load(): Promise<{ picture: Raster; columns: number; count: number }> {
    loaded ??= loadPicture(file, tileset)
    const picture = await loaded
    const columns = fitting(picture.width, width)
    return { picture, columns, count: columns * fitting(picture.height, height) }
  }

  return {
    countTiles: async () => (await load()).count,
    async imageOf(id) {
      const { picture, columns, count } = await load()
      if (id >= count) return undefined
      const x = margin + (id % columns) * (width + spacing)
      const y = margin + Math.floor(id / columns) * (height + spacing)
      return copyRect(picture, { x, y, width, height })
    },
  }
}

function collection(tiles: Map<number, TiledTile>, file: TiledFile): TileImages {
  const images = new Map<number, Promise<Raster | undefined>>()

  async function load(tile: TiledTile | undefined): Promise<Raster | undefined> {
    if (!tile || !hasPicture(tile)) return undefined
    const picture = await loadPicture(file, tile)
    const { x, y, width = picture.width, height = picture.height } = tile
    if (contains(picture, { x, y, width, height })) return copyRect(picture, { x, y, width, height })
    throw new SpriteError(`tile ${tile.id} reaches outside its picture. Correct its image rect in Tiled.`)
  }

  return {
    countTiles: async () => [...tiles.keys()].reduce((count, id) => Math.max(count, id + 1), 0),
    imageOf: (id) => remember(images, id, () => load(tiles.get(id))),
  }
}
