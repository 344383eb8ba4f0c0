/** What the pipeline, the machines and the export formats promise one another. None of them touches the disk. */
import type { Codec, Encoding, Frame, Sprite } from '../runtime/sprite.ts'
import type { Palette, PenRules, Pens } from './color/rules.ts'
import type { Files } from './context.ts'
import type { PictureFormat, ReadContext } from './image/formats.ts'
import type { ConvertedLevel } from './levels/assemble.ts'
import type { TileHardware } from './levels/index.ts'
import type { CommonOptions, ImportOptions, Options } from './options/common.ts'
import type { Inputs, Parsed, Schema } from './options/schema.ts'
import type { Sheet } from './sheet/sheet.ts'
import type { RunBatch } from './tasks.ts'

/** All that the core knows of particular machines. machines/index.ts fills it in, and a host passes it on. */
export interface Registry {
  /** By the name that `sprite=` gives. */
  machines: Readonly<Record<string, () => Promise<Machine>>>
  readers: readonly PictureFormat[]
  /** The keys that machines add to the config. */
  configKeys<Shape>(shapes: ConfigShapes<Shape>): Record<string, Shape>
}

/** What a machine builds its config keys from, so that the checker loads only when there is a config. */
export interface ConfigShapes<Shape> {
  pathList: Shape
  /** An object that has such an item under each name. */
  table: (item: Shape) => Shape
}

export interface PipelineContext extends ReadContext, Registry {
  limits?: SizeLimits
}

/** An export's checks of a sprite that is not finished. Each throws once the sprite is sure to be too large. */
export interface SizeLimits {
  checkData(leastBytes: number): void
  /** Called before any code is compiled, and now and then as it is. */
  checkCode(code: CodeSoFar): void
}

export interface CodeSoFar {
  sheet: Sheet
  isLevel: boolean
  /** In the order of the data. */
  parts: CodePart[]
  /** They are uploads, so any one of an image's parts may show it. Otherwise they all go together. */
  areAlternatives: boolean
}

export interface CodePart {
  /** Which of the sheet's images it shows. */
  image: number
  /** Until it is compiled, the least that it can take. */
  bytes: number
}

export interface Machine<S extends Schema = Schema, T extends Sprite = Sprite> extends TileHardware {
  title: string
  /** Its own options. */
  schema: S
  /** The exports of `runtime/<machine>/codecs.ts`, where generated modules find them by these names. */
  codecs?: Partial<Record<Encoding, Codec>>
  /** It applies `dedupe` to something smaller than frames, so a job leaves its frames alone. */
  dedupesItself?: boolean
  /** All its sprites on a screen take their pens from one palette, so they have the runtime's `PenFields`. */
  sharesPens?: boolean
  /** The 8-bit processor that its routines are for, if it has any. */
  processor?: 'z80' | '6502'
  /** Where its sprites cannot be a level's tiles: the machine that converts those, and options beneath all others. */
  levelsGoTo?: { sprite: string; [option: string]: unknown }
  convert(job: Job<S>): Promise<Converted<T>>
  /** The width of a pixel over its height; 1 unless given. */
  pixelAspect?(options: Options<S>): number
  /** A pen's color as the hardware takes it, for reports. */
  hardwareColor(sprite: T, pen: number): string
  /**
   * The encodings worth comparing, each as the options that select it. They displace those that conflict.
   * Those that would take long for this sprite are left out, unless `includeSlow` is set.
   */
  encodings(sprite: T, includeSlow: boolean): Record<string, Inputs<S>>
  /** What these sprites together take of its limits. */
  budget?(sprites: T[]): BudgetRow[]
  /** Its export formats, which only exports need to load. */
  exports(): Promise<{ default: Record<string, Format> }>
}

export interface BudgetRow {
  label: string
  used: number
  limit: number
}

/** One picture on its way through a machine. */
export interface Job<S extends Schema = Schema> {
  /** The picture's absolute path. */
  file: string
  options: Options<S>
  /** As it was cut. The sheet to encode comes from `pens` or `sourceColors`, which apply `dedupe`. */
  sheet: Sheet
  context: ReadContext
  /** Says that each pixel will take at least this much, so that an export can refuse before the work is done. */
  foreseeData(bitsPerPixel: number): void
  /** The same for compiled code. */
  foreseeCode(code: Omit<CodeSoFar, 'isLevel'>): void
  /** Runs the color stage. A `palette` stands in for the one that the options name. */
  pens(rules: PenRules, palette?: Palette): Promise<MatchedSheet>
  /** In place of `pens`, for an encoding whose pixels hold their own color. */
  sourceColors(): Sheet
  /** A job for another picture of this import, such as the other half of a stereo pair. */
  jobFor(file: string, changes: Partial<CommonOptions>, context: ReadContext): Promise<Job<S>>
}

/** A sheet, and a pen for each pixel of its images. */
export interface MatchedSheet {
  sheet: Sheet
  pens: Pens
  /** The palette that the options named, if any. */
  givenPalette: Palette | undefined
}

/** A machine's share of a sprite. The pipeline adds names, sizes, anchors, timing and the codec. */
export interface Encoded<T extends Sprite> {
  fields: Omit<T, 'name' | 'width' | 'height' | 'frames' | 'animations' | 'codec'>
  /** One for each of the sheet's images. It may also override the size. */
  images: Omit<T['frames'][number], Exclude<keyof Frame, 'offset'>>[]
}

/** What a machine gives back for a job. */
export interface Converted<T extends Sprite = Sprite> extends Encoded<T> {
  /** The sheet that it encoded. */
  sheet: Sheet
  pens?: Pens
  /** In place of the machine's `codecs`, where something else than the encoding chooses. */
  codec?: Codec
}

/** A sprite with all that led to it, for exports and reports. */
export interface Conversion {
  specifier: string
  /** The picture's absolute path. */
  file: string
  options: ImportOptions
  context: PipelineContext
  machine: Machine
  sheet: Sheet
  pens: Pens | undefined
  sprite: Sprite
  /** If the import is a level. The sheet, the pens and the sprite are then those of its tiles. */
  level?: ConvertedLevel
}

/** Gives the free symbol nearest to the text, and takes it. */
export type Symbols = (text: string) => string

/** Whether the file at this path, with these bytes, looks like a format's output, from any release. */
export type Recognizer = (bytes: Uint8Array, path: string) => boolean

/** A conversion on its way into a file. */
export interface Subject<T extends Sprite = Sprite> extends Conversion {
  sprite: T
  /** What the user called it, or else its file's name: any text. */
  title: string
  /** The user chose the title, so it is a valid symbol that a format should not decorate. */
  isNamed: boolean
  /** The title as a symbol, already claimed. */
  symbol: string
}

export interface ExportJob<S extends Schema = Record<never, never>, T extends Sprite = Sprite> {
  /** All that go into this file, in the order given: at least one. */
  subjects: Subject<T>[]
  options: Parsed<S>
  /** The absolute path asked for. Further files go beside it: see `beside`. */
  out: string
  /** Every symbol but a subject's own is claimed here, which makes it valid and distinct. */
  claim: Symbols
  /** The number of each class of objects, which all the levels of an entry share. */
  classNumbers: ReadonlyMap<string, number>
  /** What is read through this is watched, and never overwritten. */
  files: Files
  runBatch: RunBatch
  /** Converts again. These options displace those that conflict, and `undefined` removes one from the query. */
  convert: (subject: Conversion, overrides: object) => Promise<Conversion & { sprite: T }>
  warn: (message: string) => void
}

export interface OutputFile {
  /** Absolute. */
  path: string
  contents: Uint8Array | string
  /** Other exports may give this same text for this path, and it is then written once. */
  isShared?: boolean
  /** A sentence that the command prints after its summary, once however many files have it. */
  note?: string
  /** In place of the format's own, for a file of another kind that goes with it. */
  recognizes?: Recognizer
  /** For a kind of file that users also make: whether replacing a recognized one loses nothing of theirs. */
  mayReplace?(old: Uint8Array): boolean
}

export interface Format<S extends Schema = Schema, T extends Sprite = Sprite> {
  help: string
  /** Those that imply this format, with their dots. The first is for files that the user did not name. */
  extensions: readonly string[]
  /** Config fields and flags alike. A name that is a plain flag in one format must be so in all. */
  schema: S
  /** A file holds one sprite. */
  single?: boolean
  /** Import options laid over every specifier before it is first converted. */
  overrides?: object
  /** Parsed options that replace the import's. Unlike `overrides`, they can unset what a preset gives. */
  fixedOptions?: object
  /** It spells the data out as text, which limits how much a file may hold. */
  isText?: boolean
  /** It writes a subject's `level`. Other formats are given only a level's tiles, and only if `only` asks for them. */
  takesLevels?: boolean
  /** An export replaces no other file, unless it is forced. */
  recognizes: Recognizer
  /** Lower-case words that cannot be symbols with these options, beside those that never can. */
  reservedWords?(options: Parsed<S>): readonly string[]
  /** Whether, with these options, it puts the sprites into a user's own file and keeps the rest of that. */
  hasBase?(options: Parsed<S>): boolean
  /** Whether, with these options, it gives all its sprites one palette, so that their own cannot clash. */
  unitesPalettes?(options: Parsed<S>): boolean
  /** Throws if, with these options, it cannot take a compiled sprite that has at least this code. */
  checkCodeSize?(options: Parsed<S>, code: CodeSoFar): void
  write(job: ExportJob<S, T>): OutputFile[] | Promise<OutputFile[]>
}

/** By name. Sprites of two machines can share a file if both list the same format object. */
export type Formats<T extends Sprite = Sprite> = Record<
  string,
  Omit<Format<Schema, T>, 'write' | 'reservedWords' | 'hasBase' | 'unitesPalettes' | 'checkCodeSize'> & {
    reservedWords?(options: never): readonly string[]
    hasBase?(options: never): boolean
    unitesPalettes?(options: never): boolean
    checkCodeSize?(options: never, code: CodeSoFar): void
    write(job: ExportJob<never, T>): ReturnType<Format['write']>
  }
>
