/** From an entry to what must be converted, and which sprites go in which file. Nothing is converted yet. */
import { existsSync, statSync } from 'node:fs'
import { basename, extname, join, resolve } from 'node:path'
import { projectName, type Context } from '../context.ts'
import { selectMachine, type AnyMachine } from '../machines/select.ts'
import { configLayer, parseOptions } from '../options/parse.ts'
import { splitSpecifier } from '../options/specifier.ts'
import { suggest } from '../options/suggest.ts'
import { SpriteError } from '../runtime/error.ts'
import type { ExportEntry } from './entry.ts'
import { beside, type Format, type Formats } from './format.ts'
import { respecify } from './respecify.ts'
import { isSymbol, toSymbol } from './symbols.ts'

export interface Member {
  specifier: string
  title: string
  isNamed: boolean
}

/** One call of a format. */
export interface Target {
  format: Format
  options: object
  out: string
  members: Member[]
}

export async function formatsOf(machine: AnyMachine): Promise<Formats> {
  return (await machine.exports()).default
}

export async function planEntry(entry: ExportEntry, context: Context): Promise<Target[]> {
  const { from, format: wanted, out, name, ...given } = entry
  const { root } = context
  const specifiers = await expandGlobs([from].flat(), context)
  const names = checkNames(name, specifiers.length)
  const isFolder = /[/\\]$/.test(out) || isDirectory(resolve(root, out))
  const targets = new Map<string, Target>()
  const prepared = new Map<AnyMachine, Pick<Target, 'format' | 'options'> & { formatName: string }>()

  for (const [i, specifier] of specifiers.entries()) {
    const [path, query] = splitSpecifier(specifier)
    const file = resolve(root, path)
    const { machine, options: importOptions } = await naming(projectName(root, file), () =>
      selectMachine(file, query, context),
    )
    const setUp =
      prepared.get(machine) ??
      (await naming(out, async () => {
        const formats = await formatsOf(machine)
        const formatName = chooseFormat(formats, wanted, isFolder ? '' : extname(out), machine.title)
        const format = formats[formatName] as Format
        const layer = configLayer(given, root, ` for the ${formatName} format`)
        return { format, formatName, options: parseOptions(format.schema, [layer]) }
      }))
    prepared.set(machine, setUp)
    const { format, formatName, options } = setUp

    const stem = stemOf(file, importOptions.series)
    const isPrefix = names.length === 1 && specifiers.length > 1
    const title = isPrefix ? toSymbol(`${names[0]}_${stem}`) : (names[i] ?? stem)
    const fileStem = names.length > 1 ? title : stem
    const own = isFolder
      ? join(out, fileStem + format.extensions[0])
      : out.replaceAll('[name]', () => fileStem)
    const target = targets.get(own) ?? { format, options, out: resolve(root, own), members: [] }
    targets.set(own, target)
    if (target.members.length > 0) {
      if (own !== out)
        throw new SpriteError(
          `${own}: both ${target.members[0].specifier} and ${specifier} would be written here. Give each its own name.`,
        )
      if (format.single || format !== target.format) {
        throw new SpriteError(
          `${out}: a ${formatName} file holds ${format.single ? 'one sprite' : "one machine's sprites"}. Give a folder, or a path with [name] in it.`,
        )
      }
    }
    target.members.push({
      specifier: format.overrides ? respecify(specifier, format.overrides, machine.schema) : specifier,
      title,
      isNamed: names.length > 0,
    })
  }
  return [...targets.values()]
}

/** Puts a name in front of a refusal. */
export async function naming<T>(name: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work()
  } catch (error) {
    throw error instanceof SpriteError
      ? new SpriteError(`${name}: ${error.message}`, { cause: error.cause })
      : error
  }
}

function isDirectory(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory()
}

/** A shell cannot expand a pattern that has a query after it. */
async function expandGlobs(specifiers: string[], { root, files }: Context): Promise<string[]> {
  if (specifiers.length === 0) throw new SpriteError('an export has no sprite. Give a specifier in from.')
  const lists = specifiers.map(async (specifier) => {
    const [path, query] = splitSpecifier(specifier)
    if (!path.includes('*') || existsSync(resolve(root, path))) return [specifier]
    const matches = await files.glob([path], root)
    if (matches.length === 0) throw new SpriteError(`${path}: no file matches. Check the pattern.`)
    return matches.map((file) => `${projectName(root, file)}?${query}`)
  })
  return (await Promise.all(lists)).flat()
}

function checkNames(name: ExportEntry['name'], count: number): string[] {
  const names =
    name === undefined
      ? []
      : String(name)
          .split(',')
          .map((part) => part.trim())
  const bad = names.find((text) => !isSymbol(text))
  if (bad !== undefined)
    throw new SpriteError(
      `name=${bad} is not a symbol that C and every assembler accept. Try ${toSymbol(bad)}.`,
    )
  if (names.length > 1 && names.length !== count)
    throw new SpriteError(
      `name lists ${names.length} names for ${count} sprites. Give one for each, or one prefix.`,
    )
  if (new Set(names.map((text) => text.toLowerCase())).size < names.length)
    throw new SpriteError(`name=${names.join()} repeats a name. Give each sprite its own.`)
  return names
}

function chooseFormat(
  formats: Formats,
  wanted: string | undefined,
  extension: string,
  machine: string,
): string {
  const names = Object.keys(formats)
  const name =
    wanted?.toLowerCase() ??
    names.find((known) => formats[known].extensions.includes(extension.toLowerCase()))
  if (name === undefined) throw new SpriteError(`no format is named. Give one of: ${names.join(', ')}.`)
  if (!names.includes(name))
    throw new SpriteError(`the ${machine} has no format ${wanted}. ${suggest(name, names)}`)
  return name
}

/** The files of a series end in their frame's name, which is no part of the sprite's. */
function stemOf(file: string, isSeries = false): string {
  const stem = basename(beside(file, ''))
  return (isSeries && stem.replace(stem.includes('_') ? /_[^_]*$/ : /\d+$/, '')) || stem
}
