/** An option is described once. The description validates it, types the config and writes the reference. */
import { resolve } from '../paths.ts'
import type { Size } from '../sizes.ts'

/** How a kind of value is written. `Input` is its type in the config, where it need not be text. */
export interface Kind<Value, Input = string> {
  /** As the reference and error messages show it: `WxH`, `0|1|2`. */
  syntax: string
  /** Gives undefined for text that does not fit. Paths are resolved against `folder`. */
  parse(text: string, folder: string): Value | undefined
  /** Every value, where there are few. */
  values?: readonly Value[]
  /** Never set: it only carries the type. */
  input?: Input
}

export interface Option<Value = unknown> extends Kind<Value, unknown> {
  help: string
  default?: unknown
  /** Unless it is given, other options decide it. */
  followsOthers?: boolean
  /** It applies only with one of these. */
  needs?: readonly string[]
  /** It applies with none of these. */
  excludes?: readonly string[]
}

export type Schema = Record<string, Option>

export type Parsed<S extends Schema> = {
  [Name in keyof S]: S[Name] extends { default: unknown }
    ? NonNullable<ReturnType<S[Name]['parse']>>
    : ReturnType<S[Name]['parse']>
}

export type Inputs<S extends Schema> = { [Name in keyof S]?: S[Name]['input'] }

/** Whether either option rules the other out. */
export function areExclusive(schema: Partial<Schema>, a: string, b: string): boolean {
  return Boolean(schema[a]?.excludes?.includes(b) || schema[b]?.excludes?.includes(a))
}

export function choice<const Value extends string | number | boolean>(
  ...values: Value[]
): Kind<Value, Value> {
  return {
    syntax: values.join('|'),
    values,
    parse: (text) => values.find((value) => String(value).toLowerCase() === text.toLowerCase()),
  }
}

export const flag: Kind<boolean, boolean> = choice(true, false)

export function integer(min: number, max: number): Kind<number, number> {
  return {
    syntax: `${min}..${max}`,
    parse(text) {
      const value = Number(text)
      return /^-?\d+$/.test(text) && value >= min && value <= max ? value : undefined
    },
  }
}

const HEXADECIMAL = /^(?:0x|[&#$])([\da-f]+)$/i
/** A leading zero is refused, because `000` is what a shell or Make leaves of `$4000`. */
const DECIMAL = /^(?:0|[1-9]\d*)$/
const LAST_ADDRESS = 0xffff

/** A place in 64 KB of memory, as any assembler would write it. */
export const address: Kind<number, number | string> = {
  syntax: '0xNNNN',
  parse(text) {
    const digits = HEXADECIMAL.exec(text)?.[1]
    const value = digits ? parseInt(digits, 16) : Number(DECIMAL.exec(text)?.[0])
    return value <= LAST_ADDRESS ? value : undefined
  },
}

export function size(syntax = 'WxH'): Kind<Size, `${number}x${number}`> {
  return {
    syntax,
    parse(text) {
      const [, width, height] = (/^(\d+) *[x×] *(\d+)$/i.exec(text) ?? []).map(Number)
      return width > 0 && height > 0 ? { width, height } : undefined
    },
  }
}

export const word: Kind<string> = { syntax: 'name', parse: (text) => text || undefined }

export function path(syntax: string): Kind<string> {
  return { syntax, parse: (text, folder) => (text.startsWith('.') ? resolve(folder, text) : undefined) }
}

/** Items between commas. The config may give an array. */
export function list<Value, Input>(item: Kind<Value, Input>): Kind<Value[], string | readonly Input[]> {
  return {
    syntax: `${item.syntax},…`,
    parse(text, folder) {
      const values = text.split(',').map((part) => item.parse(part.trim(), folder))
      return values.every((value) => value !== undefined) ? values : undefined
    },
  }
}
