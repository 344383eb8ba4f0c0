/** The formats' own options as flags. Only as many machines are loaded as the command line needs. */
import { Option as Flag, type Command } from 'commander'
import { formatsOf } from '../export/plan.ts'
import { loadMachine } from '../machines/select.ts'
import type { Formats } from '../export/format.ts'
import { machineNames, type MachineName } from '../machines/index.ts'
import type { Option } from '../options/schema.ts'

export async function addFormatFlags(command: Command, args: string[]): Promise<void> {
  if (!args.includes(command.name())) return
  const wantsHelp = args[0] === 'help' || args.includes('-h') || args.includes('--help')
  const flags = args.flatMap((arg) => /^--[^=]+/.exec(arg) ?? [])
  const isKnown = (flag: string): boolean => command.options.some(({ long }) => long === flag)
  const isNamed = (name: string): number => +args.some((arg) => arg.includes(`sprite=${name}`))

  const loaded = new Map<MachineName, Formats>()
  for (const name of machineNames.toSorted((a, b) => isNamed(b) - isNamed(a))) {
    if (!wantsHelp && flags.every(isKnown)) return
    const formats = await formatsOf(await loadMachine(name))
    loaded.set(name, formats)
    for (const [field, option] of Object.values(formats).flatMap(({ schema }) => Object.entries(schema))) {
      const spelled = flagName(field)
      if (isKnown(`--${spelled}`)) continue
      // The help lists these by format instead, but only a flag that is not hidden is suggested for a typo.
      command.addOption(new Flag(`--${spelled}${valueHint(option)}`).hideHelp(wantsHelp))
      if (option.values?.includes(false)) command.addOption(new Flag(`--no-${spelled}`).hideHelp(wantsHelp))
    }
  }
  command.addHelpText('after', () => formatsHelp(command, loaded))
}

function flagName(field: string): string {
  return field.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)
}

function valueHint({ values, syntax }: Option): string {
  if (!values?.includes(true)) return ` <${syntax}>`
  const others = values.filter((value) => typeof value !== 'boolean')
  return others.length > 0 ? ` [${others.join('|')}]` : ''
}

/** A section for each machine, or for all those that have the same formats. */
function formatsHelp(command: Command, loaded: Map<MachineName, Formats>): string {
  const help = command.createHelp()
  help.prepareContext({ helpWidth: process.stdout.columns })
  const item = (term: string, text: string): string =>
    term.length > 26
      ? `  ${term}\n${help.formatItem('', 26, text, help)}`
      : help.formatItem(term, 26, text, help)
  const lines = [...new Set(loaded.values())].flatMap((formats) => [
    `\nFormats for ${machineNames.filter((name) => loaded.get(name) === formats).join(' and ')}:`,
    ...Object.entries(formats).flatMap(([name, format]) => [
      item(name, format.help),
      ...Object.entries(format.schema).map(([field, option]) => {
        const usual = ['string', 'number'].includes(typeof option.default)
          ? ` Default: ${option.default as string}.`
          : ''
        const spelled = `  --${option.default === true ? '[no-]' : ''}${flagName(field)}${valueHint(option)}`
        return item(spelled, option.help + usual)
      }),
    ]),
  ])
  return lines.join('\n')
}
