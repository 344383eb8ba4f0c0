/** A sprite or a level as JavaScript. Every call in it is marked pure, so that an unused import costs nothing. */
import type { Sprite } from '../runtime/sprite.ts'
import type { Asset, TileMap } from '../runtime/tile-map.ts'
import type { VbSprite } from '../runtime/vb/sprite.ts'
import { bytesExpression, DECODERS, PURE } from './bytes-text.ts'
import { runtimePath } from './install.ts'

/** A bundler takes several times as long over this many characters of objects as over one string of JSON. */
const LONG_JSON = 1000

/** Written plainly, this one key would set an object's prototype. */
const PROTOTYPE_KEY = '"__proto__"'

export interface ModuleOptions {
  /** Makes the module swap its data into the object that it first exported. */
  hot?: boolean
  /** Gives the specifier that imports a module of the runtime. */
  runtime?: (module: string) => string
  /** Makes a module of code that other sprites have too, and gives its specifier. Equal code must be one module. */
  shareCode?: (code: string) => string
}

type ImportStyle = ModuleOptions & Required<Pick<ModuleOptions, 'runtime'>>

interface AssetCode {
  imports: string
  value: string
}

export function moduleText(asset: Asset, options: ModuleOptions = {}): string {
  const { hot, runtime = runtimePath, shareCode } = options
  const style = { runtime, shareCode }
  const { imports, value } = asset.kind === 'level' ? levelCode(asset, style) : spriteCode(asset, style)
  if (!hot) return `${imports}\nexport default ${value}\n`
  return `${imports}
import { keepSprite } from ${literal(runtime('update'))}
export default keepSprite(import.meta.hot, ${value})
if (import.meta.hot) import.meta.hot.accept()
`
}

function spriteCode(sprite: Sprite, { runtime, shareCode }: ImportStyle): AssetCode {
  const codecs = literal(runtime(`${sprite.machine}/codecs`))
  const imports = `import { ${sprite.codec.name ?? sprite.encoding} as codec, createSprite, ${DECODERS} } from ${codecs}`
  if (!shareCode || !isInTileset(sprite))
    return { imports, value: `${PURE} createSprite(codec, ${expression(sprite)})` }

  const { data, ...fields } = sprite
  const dataModule = shareCode(`import { ${DECODERS} } from ${codecs}\nexport default ${expression(data)}\n`)
  // Each sprite gets a copy, because the runtime tells sprites apart by their `data`.
  return {
    imports: `${imports}\nimport sharedData from ${literal(dataModule)}`,
    value: `${PURE} createSprite(codec, {data:${PURE} sharedData.slice(),${fieldsText(fields)}})`,
  }
}

/** Every member of a tileset has the whole set as its `data`. */
function isInTileset(sprite: Sprite): boolean {
  return sprite.machine === 'vb' && (sprite as VbSprite).tileset !== undefined
}

/** `data` is left out, because the runtime makes it from the layers' cells. */
function levelCode({ tiles, data: _data, ...fields }: TileMap, style: ImportStyle): AssetCode {
  const { imports, value } = spriteCode(tiles, style)
  return {
    imports: `${imports}\nimport { createTileMap } from ${literal(style.runtime('tile-map'))}`,
    value: `${PURE} createTileMap({tiles:${value},${fieldsText(fields)}})`,
  }
}

/** Code that evaluates to a copy of plain data, which may hold bytes. */
function expression(value: unknown): string {
  if (isJson(value)) return jsonExpression(value)
  if (value === undefined) return 'undefined'
  if (value instanceof Uint8Array) return bytesExpression(value)
  if (value instanceof Int16Array) return `${PURE} new Int16Array(${PURE} JSON.parse("[${value.join()}]"))`
  if (Array.isArray(value)) return `[${value.map(expression).join()}]`
  return `{${fieldsText(value as object)}}`
}

function fieldsText(record: object): string {
  return Object.entries(record)
    .map(([key, field]) => `${propertyName(key)}:${expression(field)}`)
    .join()
}

function jsonExpression(value: unknown): string {
  const json = literal(value)
  const needsParsing = json.length >= LONG_JSON || json.includes(PROTOTYPE_KEY)
  return needsParsing ? `${PURE} JSON.parse(${JSON.stringify(json)})` : json
}

/** JSON has no bytes, and no `undefined`. */
function isJson(value: unknown): boolean {
  if (value === undefined || ArrayBuffer.isView(value)) return false
  if (typeof value !== 'object' || value === null) return true
  return Object.values(value).every(isJson)
}

function propertyName(key: string): string {
  const name = literal(key)
  return name === PROTOTYPE_KEY ? `[${name}]` : name
}

/** It has no `<`, so that it is safe inside a `<script>` element. */
function literal(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c')
}
