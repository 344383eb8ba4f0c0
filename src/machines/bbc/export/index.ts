/** The export formats of the BBC Micro. */
import type { Format, Formats } from '../../../core/contract.ts'
import { address, choice, type Schema } from '../../../core/options/schema.ts'
import { ASSEMBLERS } from '../../../cpu/6502/dialects.ts'
import { plainEntry } from '../../../emit/bin-header.ts'
import { binFormat } from '../../../emit/bin.ts'
import { cFiles, joinCode, PLAIN_C } from '../../../emit/c.ts'
import { commonFormats } from '../../../emit/common.ts'
import { filePath } from '../../../emit/format.ts'
import { cUnpacker } from '../../../emit/compress/c-unpacker.ts'
import { packedSourceSchema } from '../../../emit/compress/index.ts'
import { onlySchema, refuseLevel } from '../../../emit/level.ts'
import { sourceTraits } from '../../../emit/source.ts'
import type { BbcSprite } from '../../../runtime/bbc/sprite.ts'
import { SpriteError } from '../../../runtime/error.ts'
import { showreelSchema } from '../../software/boot/showreel.ts'
import { asmFile } from '../../software/export/asm-file.ts'
import { sourceContents, tablesSchema } from '../../software/export/exporter.ts'
import { checkOffsetsFit } from '../../software/export/offsets.ts'
import { routineChoices } from '../../software/export/routines.ts'
import { isShowreelDisc, isSystemDisc } from '../boot/recognize.ts'
import { checkRoutines, routineNames, systemSchema, withSystem } from '../system/options.ts'
import { checkDesignCount } from '../system/stored-design.ts'
import { functionsInC } from './level-c.ts'
import { printerFor } from './listing.ts'
import { MACHINE_ROUTINES } from './machine-routines.ts'
import { isMergedFile, mergedFile } from './merged.ts'
import { ROUTINES } from './routines.ts'
import { bbcSource, bbcSourceInC, describeBbc } from './source.ts'

const DATA_ROUTINES = routineChoices(ROUTINES, MACHINE_ROUTINES)

const withoutSystem = { excludes: ['system'] }

const hasSystem = ({ system = false }: { system?: boolean }): boolean => system

const bin = binFormat<BbcSprite>({ describe: (subject, claim) => plainEntry(subject, claim, describeBbc) })

const asmSchema = {
  dialect: { ...choice('beebasm', 'acme', 'ca65'), default: 'beebasm', help: 'The assembler.' },
  origin: {
    ...address,
    ...withoutSystem,
    help: 'Where the file is assembled. Without it, that is up to the file that includes it.',
  },
  routines: {
    ...routineNames,
    syntax: `${DATA_ROUTINES.join('|')},…`,
    help: 'The 6502 routines to put after the data: `draw` unless tables are off. With `system`, its own by name: all unless given.',
  },
  ...tablesSchema,
  ...packedSourceSchema,
  ...onlySchema,
  ...systemSchema,
} satisfies Schema

const asm: Format<typeof asmSchema, BbcSprite> = {
  help: '6502 assembly: the data, then its tables and routines.',
  extensions: ['.asm', '.6502', '.s', '.a'],
  schema: asmSchema,
  unitesPalettes: hasSystem,
  ...sourceTraits,
  checkCodeSize(options, code) {
    if (options.system) checkDesignCount(code.sheet.frames.length)
    else checkOffsetsFit(options, code)
  },
  async write(job) {
    const { options, claim } = job
    const assembler = ASSEMBLERS[options.dialect]
    if (options.system) {
      for (const subject of job.subjects) refuseLevel(subject, 'the sprite system')
      const { systemSource } = await import('../system/source.ts')
      return [await systemSource(job, assembler)]
    }
    checkRoutines(options.routines, DATA_ROUTINES, 'without system')
    const contents = await sourceContents(job, bbcSource(claim, options.tables))
    return [asmFile(job.out, contents, printerFor(assembler, options.origin, claim))]
  },
}

const cSchema = { ...tablesSchema, ...packedSourceSchema, ...onlySchema } satisfies Schema

const c: Format<typeof cSchema, BbcSprite> = {
  help: 'A C file and its header, with the data and its tables.',
  extensions: ['.c', '.h'],
  schema: cSchema,
  ...sourceTraits,
  checkCodeSize: checkOffsetsFit,
  async write(job) {
    const { sources, routines } = await sourceContents(job, bbcSourceInC(job.claim))
    return cFiles(job, sources, PLAIN_C, joinCode([functionsInC(routines), cUnpacker(job)]))
  },
}

const mergedSchema = {
  origin: { ...address, default: 0x2100, help: 'Where the file is loaded.' },
} satisfies Schema

const merged: Format<typeof mergedSchema, BbcSprite> = {
  help: 'The merged sprite file: tables of widths, heights, images and masks by ASN, then the bytes.',
  extensions: ['.spr'],
  schema: mergedSchema,
  overrides: { compiled: false },
  recognizes: isMergedFile,
  write({ subjects, options, out, warn }) {
    const sprites = subjects.map(({ sprite }) => sprite)
    return [{ path: out, contents: mergedFile(sprites, options.origin, warn) }]
  },
}

const ssdSchema = {
  animation: { ...showreelSchema.animation, ...withoutSystem },
  ...systemSchema,
  basic: { ...filePath, ...withSystem, help: 'A BASIC listing, as text, for the disc to run.' },
  routines: {
    ...routineNames,
    ...withSystem,
    help: "The sprite system's routines to keep: all unless given.",
  },
} satisfies Schema

const ssd: Format<typeof ssdSchema, BbcSprite> = {
  help: 'A DFS disc image that boots and shows the sprite animating, or starts the sprite system.',
  extensions: ['.ssd'],
  schema: ssdSchema,
  unitesPalettes: hasSystem,
  recognizes: (image) => isShowreelDisc(image) || isSystemDisc(image),
  checkCodeSize({ system }, { sheet }) {
    if (system) checkDesignCount(sheet.frames.length)
  },
  async write(job) {
    const { subjects, options, out, warn } = job
    if (options.system) {
      const { systemDisc } = await import('../system/disc.ts')
      return [await systemDisc(job)]
    }
    if (subjects.length > 1) {
      throw new SpriteError(
        'a ssd file holds one sprite. Give a folder, or a path with [name] in it, or add system.',
      )
    }
    // It brings in the simulated screen, which no other format needs.
    const { showreelDisc } = await import('../boot/disc.ts')
    return [{ path: out, contents: showreelDisc(subjects[0], options.animation, warn) }]
  },
}

export default { ...commonFormats, bin, c, asm, merged, ssd } satisfies Formats<BbcSprite>
