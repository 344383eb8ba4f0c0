/** The job that a machine is handed: a sheet, and the stages that the machine may run on it. */
import { dedupeSheet } from './color/dedupe.ts'
import { resolvePalette } from './color/palette.ts'
import { assignPens } from './color/pens.ts'
import type { PenRules } from './color/rules.ts'
import type { Job, Machine, SizeLimits } from './contract.ts'
import { isLevelImport } from './levels/formats.ts'
import type { ImportOptions } from './options/common.ts'
import { loadSheet } from './sheet/index.ts'
import type { Sheet } from './sheet/sheet.ts'
import { pixelCount } from './sizes.ts'

type JobInputs = Pick<Job, 'file' | 'sheet' | 'context'> & { options: ImportOptions }

export function createJob(machine: Machine, inputs: JobInputs, limits?: SizeLimits): Job {
  const { file, options, context } = inputs

  function sheetToEncode(rules?: PenRules): Sheet {
    const dedupesFrames = options.dedupe && !machine.dedupesItself
    return dedupesFrames ? dedupeSheet(inputs.sheet, rules, options) : inputs.sheet
  }

  function warnOfColors(message: string): void {
    if (!context.filesWarnedOfColors?.has(file)) context.warn(message)
    context.filesWarnedOfColors?.add(file)
  }

  return {
    ...inputs,

    foreseeData(bitsPerPixel) {
      if (!options.dedupe) limits?.checkData((pixelCount(inputs.sheet.images) * bitsPerPixel) / 8)
    },

    foreseeCode: (code) => limits?.checkCode({ ...code, isLevel: isLevelImport(file, options) }),

    async pens(rules, palette) {
      const sheet = sheetToEncode(rules)
      const givenPalette = palette ?? (await resolvePalette(sheet, options, rules, context))
      const pens = await assignPens(sheet, givenPalette, rules, options, { ...context, warn: warnOfColors })
      await context.progress.step('encoding')
      return { sheet, pens, givenPalette }
    },

    sourceColors: () => sheetToEncode(),

    async jobFor(ownFile, changes, ownContext) {
      const ownOptions = { ...options, ...changes }
      const sheet = await loadSheet(ownFile, ownOptions, ownContext)
      return createJob(machine, { file: ownFile, options: ownOptions, sheet, context: ownContext })
    },
  }
}
