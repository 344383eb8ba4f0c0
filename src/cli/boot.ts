/** `retro-sprite boot`. */
import { projectName } from '../core/context.ts'
import { address } from '../core/options/schema.ts'
import { extname, resolve } from '../core/paths.ts'
import { readAmsdosBinary } from '../machines/amstrad/boot/amsdos.ts'
import { cpr, dsk } from '../machines/amstrad/boot/user-program.ts'
import { ssd } from '../machines/bbc/boot/user-program.ts'
import {
  addressText,
  rangeOf,
  rangeText,
  type BootMedium,
  type UserProgram,
} from '../machines/software/boot/user-program.ts'
import { disk } from '../project/disk.ts'
import { saveFiles } from '../project/exports/index.ts'
import { printable } from '../project/terminal.ts'
import { SpriteError } from '../runtime/error.ts'

export interface BootFlags {
  out: string
  load?: string
  entry?: string
  force?: boolean
  quiet?: boolean
}

const MEDIA: Record<string, BootMedium | undefined> = { '.dsk': dsk, '.cpr': cpr, '.ssd': ssd }

const INTEL_HEX = /^:[\da-f]{10}/i

export async function runBoot(root: string, file: string, flags: BootFlags): Promise<void> {
  const { force, quiet } = flags
  const input = resolve(root, file)
  const path = resolve(root, flags.out)
  const name = projectName(root, path)
  const medium = MEDIA[extname(path).toLowerCase()]
  if (!medium) throw new SpriteError(`${name} is not a kind of image. End its name in .dsk, .cpr or .ssd.`)

  const program = programOf(projectName(root, input), disk.read(input), flags)
  const image = { path, contents: medium.build(program), recognizes: medium.recognizes }
  const changes = await saveFiles([image], root, { inputs: [input], force, command: 'boot' })
  if (quiet) return
  const status = changes.length > 0 ? `Wrote ${name}` : `${name} is up to date`
  const place = `${rangeText(rangeOf(program))}, entered at ${addressText(program.entry)}`
  console.log(printable(`${status}: ${program.name} at ${place}. ${medium.instructions}`))
}

/** Assemblers for the CPC can put an AMSDOS header on a binary. Its addresses serve unless others are given. */
function programOf(name: string, file: Uint8Array, flags: BootFlags): UserProgram {
  const headed = readAmsdosBinary(file)
  const bytes = headed?.bytes ?? file
  checkIsBinary(name, bytes)

  const load = parseAddress('--load', flags.load) ?? headed?.load
  if (load === undefined)
    throw new SpriteError(`${name} does not say where it loads. Add --load with the address it was made for.`)
  // A header with no entry address has 0 there.
  const ownEntry = headed?.entry && headed.load === load ? headed.entry : load
  const program = { name, bytes, load, entry: parseAddress('--entry', flags.entry) ?? ownEntry }
  checkEntry(program)
  return program
}

function checkIsBinary(name: string, bytes: Uint8Array): void {
  if (bytes.length === 0) throw new SpriteError(`${name} is empty. Check the step that builds it.`)
  if (INTEL_HEX.test(String.fromCharCode(...bytes.subarray(0, 11)))) {
    throw new SpriteError(
      `${name} is Intel HEX text. Make a binary of it first: sdobjcopy -I ihex -O binary ${name} program.bin`,
    )
  }
}

function checkEntry(program: UserProgram): void {
  const [first, last] = rangeOf(program)
  if (program.entry >= first && program.entry <= last) return
  throw new SpriteError(
    `the entry ${addressText(program.entry)} is outside ${program.name}, which lies at ${rangeText([first, last])}. Give --entry an address there.`,
  )
}

function parseAddress(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined
  const value = address.parse(text, '.')
  if (value !== undefined) return value
  throw new SpriteError(
    `${flag} ${text} is not an address from 0 to 0xFFFF. Write it as 0x4000 or 16384, or in quotes as '&4000', '#4000' or '$4000'.`,
  )
}
