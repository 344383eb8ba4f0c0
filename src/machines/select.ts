import { dirname } from 'node:path'
import type { Context } from '../context.ts'
import { commonSchema, type CommonOptions } from '../options/common.ts'
import { configLayer, parseOptions, type Layer } from '../options/parse.ts'
import { choice, type Schema } from '../options/schema.ts'
import { parseQuery } from '../options/specifier.ts'
import { suggest } from '../options/suggest.ts'
import { SpriteError } from '../runtime/error.ts'
import { machineNames, machines, type MachineName } from './index.ts'
import type { Machine } from './machine.ts'

/** A machine whose own options are known only to itself. */
export type AnyMachine = Machine<Record<never, never>>

export const spriteOption = { ...choice(...machineNames), help: 'The machine.' }

const loaded = new Map<MachineName, Promise<{ default: unknown }>>()
const schemas = new Map<MachineName, Schema>()

export async function loadMachine(name: MachineName): Promise<AnyMachine> {
  // Even for a module that is loaded, `import()` costs as much as converting a small sprite.
  const module = loaded.get(name) ?? machines[name]()
  loaded.set(name, module)
  return (await module).default as AnyMachine
}

/** Finds the machine that a query names, and validates the query, its preset and the defaults against it. */
export async function selectMachine(
  file: string,
  text: string,
  { root, config }: Context,
): Promise<{ machine: AnyMachine; options: CommonOptions & { sprite: MachineName } }> {
  const query = parseQuery(text)
  const layers: Layer[] = [{ query, folder: dirname(file) }]

  const preset = query.get('preset')
  if (preset !== undefined) {
    const { presets = {} } = config
    if (!Object.hasOwn(presets, preset)) {
      throw new SpriteError(
        `preset=${preset} is not in the config's presets. ${suggest(preset, Object.keys(presets))}`,
      )
    }
    layers.push(configLayer(presets[preset], root, ` in the preset ${preset}`))
  }

  const wanted = layers.map((layer) => layer.query.get('sprite')).find(Boolean)
  if (!wanted) throw new SpriteError(`no machine is named. Add ?sprite=${spriteOption.syntax}.`)
  const name = spriteOption.parse(wanted.trim(), root)
  if (!name) throw new SpriteError(`sprite=${wanted} is not a machine. ${suggest(wanted, machineNames)}`)
  layers.push(configLayer(config.defaults?.[name] ?? {}, root, ` in the defaults for ${name}`))

  const machine = await loadMachine(name)
  let schema = schemas.get(name)
  if (!schema) schemas.set(name, (schema = { sprite: spriteOption, ...commonSchema, ...machine.schema }))
  return { machine, options: parseOptions(schema, layers) as CommonOptions & { sprite: MachineName } }
}
