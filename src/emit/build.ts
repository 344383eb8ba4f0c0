/** Converts the sprites of export entries, and gives their files in memory. */
import { blaming } from '../core/blame.ts'
import type { ExportEntry } from '../core/config.ts'
import { projectName, withSubject, type Warn } from '../core/context.ts'
import type { ExportJob, PipelineContext, Subject, Symbols } from '../core/contract.ts'
import { levelFormatOf } from '../core/levels/formats.ts'
import type { Schema } from '../core/options/schema.ts'
import { respecify, splitSpecifier } from '../core/options/specifier.ts'
import { runPipeline } from '../core/pipeline.ts'
import { countDone } from '../core/progress.ts'
import { describeClashes, paletteUser, type PaletteUser } from '../core/reports/clashes.ts'
import { SpriteError } from '../runtime/error.ts'
import { checkTextSize, createConverter } from './converter.ts'
import type { BuiltFile } from './format.ts'
import { numberClasses, partToExport } from './level.ts'
import { planEntry, type PlannedFile, type PlannedSprite } from './plan.ts'
import { createSymbols } from './symbols.ts'

export function buildExports(entries: readonly ExportEntry[], host: PipelineContext): Promise<BuiltFile[]> {
  return host.progress.follow('exporting', (progress) => buildFiles(entries, { ...host, progress }))
}

async function buildFiles(entries: readonly ExportEntry[], host: PipelineContext): Promise<BuiltFile[]> {
  // A sprite that goes into several files has the same things to say each time.
  const context = { ...host, warn: warningOnce(host.warn), filesWarnedOfColors: new Set<string>() }
  const plans: PlannedFile[][] = []
  for (const entry of entries) plans.push(await planEntry(entry, context))

  const total = plans.flat().flatMap(({ sprites }) => sprites).length
  const converter = createConverter(plans.flat(), context)
  const paletteUsers: PaletteUser[] = []
  let converted = 0

  async function convertSprites(file: PlannedFile, symbols: string[]): Promise<Subject[]> {
    const { format, options, out, sprites } = file
    const subjects: Subject[] = []
    let dataBytes = 0
    for (const [i, planned] of sprites.entries()) {
      if (total > 1) await context.progress.step(countDone(converted, total))
      const conversion = partToExport(await converter.convert(planned), format, options)
      dataBytes += conversion.sprite.data.length + (conversion.level?.map.data.length ?? 0)
      if (format.isText) checkTextSize(projectName(context.root, out), dataBytes)
      subjects.push({ ...conversion, ...planned, symbol: symbols[i] })
      if (!format.unitesPalettes?.(options)) paletteUsers.push(paletteUser(conversion))
      converted++
    }
    return subjects
  }

  async function buildEntry(plan: PlannedFile[]): Promise<BuiltFile[]> {
    // The files of one entry end up in one program, so they share their symbols. The sprites claim theirs first.
    const claim = symbolsFor(plan)
    const symbols = plan.map(({ sprites }) => sprites.map(({ title }) => claim(title)))

    // They share the numbers of object classes too, so every level is converted before any is written.
    const withLevels = new Map<PlannedFile, Subject[]>()
    for (const [i, file] of plan.entries()) {
      if (file.sprites.some(isLevelFile)) withLevels.set(file, await convertSprites(file, symbols[i]))
    }
    const classNumbers = numberClasses([...withLevels.values()].flat())

    const files: BuiltFile[][] = []
    for (const [i, file] of plan.entries()) {
      const subjects = withLevels.get(file) ?? (await convertSprites(file, symbols[i]))
      const name = projectName(context.root, file.out)
      const contents = { subjects, claim, classNumbers }
      files.push(await withSubject(context, name, (own) => writeFormat(file, contents, own)))
    }
    return files.flat()
  }

  const built: BuiltFile[][] = []
  try {
    for (const plan of plans) built.push(await buildEntry(plan))
  } finally {
    converter.close()
  }
  const clashes = describeClashes(paletteUsers, context)
  if (clashes) context.warn(clashes)
  return withoutRepeats(built.flat())
}

function isLevelFile({ specifier }: PlannedSprite): boolean {
  const [path] = splitSpecifier(specifier)
  return levelFormatOf(path) !== undefined
}

async function writeFormat(
  { format, options, out }: PlannedFile,
  contents: Pick<ExportJob, 'subjects' | 'claim' | 'classNumbers'>,
  context: PipelineContext,
): Promise<BuiltFile[]> {
  const name = projectName(context.root, out)
  const job: ExportJob<Schema> = {
    ...contents,
    options,
    out,
    files: context.files,
    runBatch: context.runBatch,
    convert: ({ specifier, machine }, overrides) =>
      runPipeline(respecify(specifier, overrides, machine.schema), context),
    warn: (message) => context.warn(`${name}: ${message}`),
  }
  await context.progress.step('writing')
  const files = await blaming(name, () => format.write(job))
  const hasBase = format.hasBase?.(options) ?? false
  return files.map((file) => ({ recognizes: format.recognizes, hasBase, ...file }))
}

function warningOnce(warn: Warn): Warn {
  const given = new Set<string>()
  return (message) => {
    if (!given.has(message)) warn(message)
    given.add(message)
  }
}

/** A name that the user chose is refused rather than changed. */
function symbolsFor(files: PlannedFile[]): Symbols {
  const reserved = new Set(files.flatMap(({ format, options }) => format.reservedWords?.(options) ?? []))
  for (const { title, isNamed } of files.flatMap(({ sprites }) => sprites)) {
    if (isNamed && reserved.has(title.toLowerCase()))
      throw new SpriteError(`name=${title} is a word that this assembler reserves. Try sprite_${title}.`)
  }
  return createSymbols(reserved)
}

/** A shared file that several exports give with the same text is kept once. */
function withoutRepeats(files: BuiltFile[]): BuiltFile[] {
  const shared = new Map<string, BuiltFile['contents']>()
  return files.filter(({ path, contents, isShared }) => {
    if (!isShared) return true
    const isRepeat = shared.get(path) === contents
    shared.set(path, contents)
    return !isRepeat
  })
}
