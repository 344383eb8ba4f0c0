/** The export formats of the CPC and of the Plus, whose sprites can share a file. */
import type { Format, Formats } from '../../../core/contract.ts'
import { choice, type Schema } from '../../../core/options/schema.ts'
import { RASM_DIRECTIVES, Z80_DIALECTS } from '../../../cpu/z80/dialects.ts'
import { plainEntry, type HeaderStyle } from '../../../emit/bin-header.ts'
import { binFiles, binFormat, binSchema } from '../../../emit/bin.ts'
import { cFiles, cHeader, headerPath, headerSchema, PLAIN_C, type CStyle } from '../../../emit/c.ts'
import { commonFormats } from '../../../emit/common.ts'
import { sourceTraits } from '../../../emit/source.ts'
import { showreelSchema } from '../../software/boot/showreel.ts'
import { asmFile } from '../../software/export/asm-file.ts'
import { sourceContents } from '../../software/export/exporter.ts'
import { isPlayerDisc, isShowreelCartridge } from '../boot/recognize.ts'
import { checkFitsCartridge, checkFitsDisc } from '../boot/room.ts'
import { checkCodeSize } from './compiled.ts'
import { cpcteleraEntry } from './cpctelera.ts'
import { describePlain } from './describe.ts'
import { declareInC, printerFor, routinesInC } from './listing.ts'
import { amstradSource, sourceSchema, styleSchema } from './source.ts'
import { partsOf, type AmstradSprite } from './sprites.ts'

const styledBinSchema = {
  ...binSchema,
  style: { ...styleSchema.style, needs: ['header'] },
} satisfies Schema

const HEADER_STYLES: Record<'plain' | 'cpctelera', HeaderStyle<AmstradSprite>> = {
  plain: { describe: (subject, claim) => plainEntry(subject, claim, describePlain) },
  cpctelera: { describe: cpcteleraEntry },
}

const bin: Format<typeof styledBinSchema, AmstradSprite> = {
  ...binFormat(),
  schema: styledBinSchema,
  write: (job) => binFiles(job, { partsOf, ...HEADER_STYLES[job.options.style] }),
}

const asmSchema = {
  dialect: {
    ...choice('pasmo', 'rasm', 'sjasmplus', 'sdasz80'),
    default: 'pasmo',
    help: 'The assembler. The first three take the same text, but rasm reserves more words.',
  },
  ...sourceSchema,
  ...headerSchema,
} satisfies Schema

const asm: Format<typeof asmSchema, AmstradSprite> = {
  help: 'Z80 assembly: the data, then its tables and routines.',
  extensions: ['.asm', '.s', '.z80'],
  schema: asmSchema,
  ...sourceTraits,
  checkCodeSize,
  reservedWords: ({ dialect }) => (dialect === 'rasm' ? RASM_DIRECTIVES : []),
  async write(job) {
    const { dialect, header, style } = job.options
    const printer = printerFor(dialect, job.claim)
    const contents = await sourceContents(job, amstradSource(job, printer.dialect))
    const file = asmFile(job.out, contents, printer)
    if (header === undefined) return [file]
    // Only for SDCC's assembler do the routines have an entry for C.
    const declarations = dialect === 'sdasz80' ? declareInC(contents) : []
    return [file, cHeader(job, headerPath(header, job.out), contents.sources, C_STYLES[style], declarations)]
  },
}

const C_STYLES: Record<'plain' | 'cpctelera', CStyle> = {
  plain: {
    ...PLAIN_C,
    attributes: ({ address }) => (address === undefined ? '' : `__at(0x${address.toString(16)})`),
  },
  cpctelera: { types: { 1: 'u8', 2: 'u16', 4: 'u32' }, opening: ['#include <types.h>'] },
}

const c: Format<typeof sourceSchema, AmstradSprite> = {
  help: 'A C file and its header, for SDCC.',
  extensions: ['.c', '.h'],
  schema: sourceSchema,
  ...sourceTraits,
  checkCodeSize,
  async write(job) {
    const contents = await sourceContents(job, amstradSource(job, Z80_DIALECTS.sdasz80))
    return cFiles(job, contents.sources, C_STYLES[job.options.style], routinesInC(contents, job.claim))
  },
}

const playerSchema = {
  ...showreelSchema,
  only: { ...choice('tiles'), help: "Plays a level's tiles as a sprite." },
} satisfies Schema

const cpr: Format<typeof playerSchema, AmstradSprite> = {
  help: 'A Plus or GX4000 cartridge that boots and shows the sprite animating, or the level.',
  extensions: ['.cpr'],
  schema: playerSchema,
  single: true,
  takesLevels: true,
  recognizes: isShowreelCartridge,
  checkCodeSize: checkFitsCartridge,
  async write({ subjects: [subject], options, out }) {
    // The player brings in the simulated screen, which other formats do not need.
    const { cartridgeOf } = await import('../boot/images.ts')
    return [{ path: out, ...cartridgeOf(subject, options.animation) }]
  },
}

const dsk: Format<typeof playerSchema, AmstradSprite> = {
  help: 'A CPC disc on which RUN"DISC" shows the sprite animating, or the level.',
  extensions: ['.dsk'],
  schema: playerSchema,
  single: true,
  takesLevels: true,
  recognizes: isPlayerDisc,
  checkCodeSize: checkFitsDisc,
  async write({ subjects: [subject], options, out, warn }) {
    const { discOf } = await import('../boot/images.ts')
    return [{ path: out, ...discOf(subject, options.animation, warn) }]
  },
}

export default { ...commonFormats, bin, c, asm, cpr, dsk } satisfies Formats<AmstradSprite>
