/** The pipeline: file, picture, sheet, pens, machine bytes, sprite. A level sends its tiles through it as a sheet. */
import { createSprite } from '../runtime/module.ts'
import type { Codec, Sprite } from '../runtime/sprite.ts'
import type { Asset } from '../runtime/tile-map.ts'
import { blaming } from './blame.ts'
import { refuseBlank } from './blank.ts'
import { warnOfIdleRemaps } from './color/remap.ts'
import { projectName, withSubject } from './context.ts'
import type { Conversion, Job, Machine, PipelineContext } from './contract.ts'
import { createJob } from './job.ts'
import { isLevelImport, refuseUnfitOptions } from './levels/formats.ts'
import { parseQuery, splitSpecifier } from './options/specifier.ts'
import { resolve } from './paths.ts'
import { selectMachine } from './select.ts'
import { copyAnimations } from './sheet/animations.ts'
import { boxesByName } from './sheet/boxes.ts'
import { loadSheet } from './sheet/index.ts'
import { largestSize } from './sizes.ts'

/**
 * A relative path in the specifier starts from the root. `fixedOptions` replace the parsed options.
 * Errors and warnings get the file's name here.
 */
export async function runPipeline(
  specifier: string,
  host: PipelineContext,
  fixedOptions?: object,
): Promise<Conversion> {
  const [path, query] = splitSpecifier(specifier)
  const file = resolve(host.root, path)
  const name = projectName(host.root, file)
  const warn = (message: string): void => host.warn(`${name}: ${message}`)
  return blaming(name, () => withSubject({ ...host, warn }, name, convert))

  async function convert(named: PipelineContext): Promise<Conversion> {
    await named.progress.step('reading')
    const { machine, options: asked } = await selectMachine(file, query, named)
    const options = fixedOptions ? { ...asked, ...fixedOptions } : asked
    const context = { ...named, pixelAspect: machine.pixelAspect?.(options) }
    refuseUnfitOptions(file, query, options)
    const source = { file, options, context }
    const level = isLevelImport(file, options)
      ? await (await import('./levels/index.ts')).loadLevel(source, machine)
      : undefined
    const sheet = level?.sheet ?? (await loadSheet(file, options, context))
    // The defaults and presets serve many pictures, so only an import's own `remap` has to apply.
    if (options.remap && parseQuery(query).has('remap'))
      warnOfIdleRemaps(sheet.images, options.remap, context.warn)
    const job = createJob(machine, { ...source, sheet }, host.limits)
    const converted = await convertSheet(name, machine, job)
    const conversion = { specifier, machine, ...source, ...converted }
    // A level may be all objects, or numbers.
    if (!level) await refuseBlank(conversion)
    return { ...conversion, level: level?.withTiles(converted.sprite) }
  }
}

/** What the import gives. */
export function assetOf({ sprite, level }: Pick<Conversion, 'sprite' | 'level'>): Asset {
  return level?.map ?? sprite
}

/** Runs a job, and joins what the sheet knows of each frame with what the machine made of its image. */
async function convertSheet(
  name: string,
  machine: Machine,
  job: Job,
): Promise<Pick<Conversion, 'sheet' | 'pens' | 'sprite'>> {
  const { sheet, pens, fields, images, codec } = await machine.convert(job)
  const frames = sheet.frames.map(({ image, name, duration, anchor, isPivot, boxes = [] }) => {
    const { width, height } = sheet.images[image]
    return {
      width,
      height,
      anchor,
      ...(isPivot && { isPivot }),
      duration,
      ...(name !== undefined && { name }),
      ...(boxes.length > 0 && { boxes: boxesByName(boxes) }),
      ...images[image],
    }
  })
  const sprite = createSprite<Sprite>(codec ?? (machine.codecs?.[fields.encoding] as Codec), {
    name,
    ...largestSize(frames),
    ...fields,
    frames,
    animations: copyAnimations(sheet.animations),
  })
  return { sheet, pens, sprite }
}
