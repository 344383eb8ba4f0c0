/** Keeps the generated declarations in step with the sources and the pictures. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { projectName } from '../../core/context.ts'
import { levelFormatOf } from '../../core/levels/formats.ts'
import { queryParams, splitSpecifier } from '../../core/options/specifier.ts'
import { dirname, join, resolve } from '../../core/paths.ts'
import { countDone, type Progress } from '../../core/progress.ts'
import { SpriteError } from '../../runtime/error.ts'
import { disk } from '../disk.ts'
import { machineOf } from '../id.ts'
import { installedName, PACKAGE_NAME } from '../install.ts'
import { isRelative } from '../paths.ts'
import { loadOutline, type Store } from '../store.ts'
import { declarationText, declaredName, declaredTypes, isGenerated, spriteType } from './declarations.ts'
import { levelType } from './level-type.ts'
import { createResolver, type Resolve } from './resolve.ts'
import { createImportScanner, type ImportScanner } from './scan.ts'

export interface TypesOptions {
  warn: (message: string) => void
  /** Writes nothing. */
  check?: boolean
  /**
   * Reports an import that gives no sprite. A bundler does that itself, so there the import only keeps the type
   * that it had.
   */
  isStrict?: boolean
  resolver?: Resolve
  /** For a caller that knows when a source file changes, and so can keep one. */
  scanner?: ImportScanner
}

export interface TypesReport {
  file: string
  /** The number of distinct specifiers. */
  imports: number
  /** Whether the file differed from what it should hold. */
  changed: boolean
}

/** What the steps of working out the types have in common. */
interface TypeSearch extends TypesOptions {
  store: Store
  resolver: Resolve
  scanner: ImportScanner
  /** The name that the declarations import this package by. */
  packageName: string
  progress: Progress
}

/** What `retro-sprite types` does: an import that does not convert is an error. */
export async function writeTypes(store: Store, options: TypesOptions): Promise<TypesReport> {
  const report = await syncTypes(store, { ...options, isStrict: true })
  if (!report) throw new SpriteError('the config has dts: false. Remove it, or give it a path.')
  return report
}

/** Resolves to nothing if the config asks for no declarations. */
export async function syncTypes(store: Store, options: TypesOptions): Promise<TypesReport | undefined> {
  const { root, config } = store.project
  if (config.dts === false) return undefined
  const file = resolve(root, config.dts ?? defaultFile(root))
  if (disk.kindOf(file) === 'folder') {
    throw new SpriteError(`${projectName(root, file)} is a folder. Set dts to the path of a file.`)
  }
  // Git may have checked the file out with CRLF.
  const oldText = existsSync(file) ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n') : undefined

  const { resolver = createResolver(root), scanner = createImportScanner(root) } = options
  const packageName = installedName(root) ?? PACKAGE_NAME
  const types = await store.project.progress.follow('finding types', (progress) => {
    const search = { ...options, store, resolver, scanner, packageName, progress }
    return findTypes(search, declaredTypes(oldText ?? ''))
  })

  const text = declarationText(types)
  // A project without sprites gets no file.
  const changed = oldText === undefined ? types.size > 0 : text !== oldText
  if (changed && oldText && !isGenerated(oldText)) {
    throw new SpriteError(`${projectName(root, file)} is not a generated file. Set dts to another path.`)
  }
  if (changed && !options.check) {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, text)
  }
  return { file, imports: types.size, changed }
}

function defaultFile(root: string): string {
  return existsSync(join(root, 'src')) ? 'src/sprites.gen.d.ts' : 'sprites.gen.d.ts'
}

/** The type of each import, by its declared name. */
async function findTypes(search: TypeSearch, oldTypes: Map<string, string>): Promise<Map<string, string>> {
  const { root, config } = search.store.project
  const { importers, unparsedFiles } = await search.scanner.scan()
  for (const file of unparsedFiles) {
    search.warn(`${projectName(root, file)} has a syntax error, so its sprites get no new types. Correct it.`)
  }

  // Any of the old types may belong to a file that is halfway through an edit.
  const types = new Map(unparsedFiles.length > 0 ? oldTypes : [])
  for (const [done, [specifier, files]] of [...importers].entries()) {
    const machine = machineOf(specifier, config)
    if (machine === undefined) continue
    await search.progress.step(countDone(done, importers.size))
    const name = declaredName(specifier)
    const type = await typeOfSpecifier(search, specifier, [...files], oldTypes.get(name))
    types.set(name, type ?? wideType(search.packageName, machine, specifier))
  }
  return types
}

/** For an import that has never converted. */
function wideType(packageName: string, machine: string, specifier: string): string {
  const [path, query] = splitSpecifier(specifier)
  const sprite = spriteType(packageName, machine)
  const isLevel = levelFormatOf(path) !== undefined || queryParams(query).has('map')
  return isLevel ? levelType(packageName, sprite) : sprite
}

/** A relative specifier may mean another picture in each importer, but all of them share one declaration. */
async function typeOfSpecifier(
  search: TypeSearch,
  specifier: string,
  importers: string[],
  oldType: string | undefined,
): Promise<string | undefined> {
  const types = new Set<string>()
  let hasFailure = false
  for (const importer of importers) {
    const type = await typeOfImport(search, specifier, importer)
    if (type) types.add(type)
    else hasFailure = true
  }

  if (types.size > 1) {
    const names = importers.map((importer) => projectName(search.store.project.root, importer)).join(', ')
    search.warn(
      `${specifier} means different sprites in ${names}, so its type is a union. Add &label=… to one.`,
    )
  }
  if (hasFailure && oldType) return oldType
  return types.size > 0 ? [...types].join(' | ') : undefined
}

/** Resolves to nothing if the import gives no sprite. */
async function typeOfImport(
  search: TypeSearch,
  specifier: string,
  importer: string,
): Promise<string | undefined> {
  const [path, query] = splitSpecifier(specifier)
  const file = await search.resolver(path, importer)
  if (!file) {
    if (search.isStrict) reportMissingFile(search, path, importer)
    return undefined
  }
  const { value, error } = await loadOutline(search.store, `${file}?${query}`)
  if (error && search.isStrict) throw error
  if (!value) return undefined
  const tiles = spriteType(search.packageName, value.sprite.machine, value.sprite)
  return value.level ? levelType(search.packageName, tiles, value.level) : tiles
}

function reportMissingFile({ store, warn }: TypeSearch, path: string, importer: string): void {
  const subject = `${projectName(store.project.root, importer)} imports ${path}`
  if (isRelative(path)) throw new SpriteError(`${subject}, which does not exist. Check the path.`)
  warn(`${subject}, which cannot be found without a bundler. Add it to paths in tsconfig.json.`)
}
