/** A sprite as JavaScript. Every call in it is marked pure, so that an unused import costs nothing. */
import type { Sprite } from '../runtime/sprite.ts'
import { runtimePath } from './install.ts'

const PURE = '/* @__PURE__ */ '

/** From this many items, a list of records is shorter as a table, and quicker to parse as JSON. */
const LONG_LIST = 16

export interface ModuleOptions {
  /** Makes the module swap its data into the object that it first exported. */
  hot?: boolean
  /** The specifier of a runtime module. */
  runtime?: (module: string) => string
}

export function moduleText(sprite: Sprite, { hot, runtime = runtimePath }: ModuleOptions = {}): string {
  const imports = `import { ${sprite.encoding} as codec } from ${quote(runtime(`${sprite.machine}/codecs`))}
import { createSprite, fromHex } from ${quote(runtime('module'))}`
  const value = `${PURE}createSprite(codec, ${expression(sprite)})`
  if (!hot) return `${imports}\nexport default ${value}\n`
  return `${imports}
import { keepSprite } from ${quote(runtime('update'))}
export default keepSprite(import.meta.hot?.data, ${value})
if (import.meta.hot) import.meta.hot.accept()
`
}

/** A string literal that is also safe inside a `<script>` element. */
function quote(text: string): string {
  return JSON.stringify(text).replaceAll('<', '\\u003c')
}

function expression(value: unknown): string {
  if (typeof value === 'string') return quote(value)
  if (typeof value !== 'object' || value === null) return String(value)
  if (value instanceof Uint8Array) {
    return `${PURE}fromHex("${Buffer.from(value.buffer, value.byteOffset, value.length).toString('hex')}")`
  }
  if (Array.isArray(value)) return table(value) ?? `[${value.map(expression).join()}]`
  return record(Object.entries(value).map(([key, field]) => [key, expression(field)]))
}

function record(fields: string[][]): string {
  // Written plainly, that one key would set the prototype.
  return `{${fields.map(([key, code]) => `${key === '__proto__' ? `["${key}"]` : quote(key)}:${code}`).join()}}`
}

/** A long list of like records, such as frames: what they share is written once, and the rest in columns. */
function table(items: unknown[]): string | undefined {
  if (items.length < LONG_LIST || !items.every(isRecord)) return undefined
  const keys = Object.keys(items[0])
  if (!items.every((item) => Object.keys(item).length === keys.length)) return undefined
  const columns = keys.map((key) => items.map((item) => item[key]))
  if (!isJson(columns)) return undefined

  const varying: string[] = []
  const fields = columns.map((column, at) => {
    const json = JSON.stringify(column)
    const constant = json === `[${Array(column.length).fill(JSON.stringify(column[0])).join()}]`
    return [keys[at], constant ? expression(column[0]) : `columns[${varying.push(json) - 1}][i]`]
  })
  const rows = `Array.from({ length: ${items.length} }, (_, i) => (${record(fields)}))`
  return `${PURE}((columns) => ${rows})(${PURE}JSON.parse(${quote(`[${varying.join()}]`)}))`
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return value?.constructor === Object
}

function isJson(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return value !== undefined
  return !(value instanceof Uint8Array) && Object.values(value).every(isJson)
}
