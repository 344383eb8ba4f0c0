/** The work that the page can ask for, on a server's thread or in a web worker. It writes no file. */
import { stringToUint8Array, uint8ArrayToBase64 } from 'uint8array-extras'
import type { PipelineContext } from '../core/contract.ts'
import { splitSpecifier } from '../core/options/specifier.ts'
import { basename } from '../core/paths.ts'
import { runPipeline } from '../core/pipeline.ts'
import { encodingInfo } from '../core/reports/info.ts'
import { buildExports } from '../emit/build.ts'
import { packingInfo } from '../emit/compress/report.ts'
import { queriesForMachine } from './machine-query.ts'
import { refusalOf } from './reports.ts'
import type { Comparison, Download, MachinePreview, StudioTask, TaskAnswers } from './reports.ts'
import { reportSource } from './source-report.ts'
import { previewOf, reportSprite } from './sprite-report.ts'

export async function runTask(
  task: StudioTask,
  specifier: string,
  hostContext: PipelineContext,
): Promise<TaskAnswers[StudioTask['kind']]> {
  const warnings: string[] = []
  const context = { ...hostContext, warn: (message: string) => void warnings.push(message) }
  switch (task.kind) {
    case 'source':
      return reportSource(specifier, context)
    case 'sprite':
      return reportSprite(await runPipeline(specifier, context), warnings)
    case 'preview':
      return previewOn(task.machine, specifier, context)
    case 'encodings':
      return compareEncodings(specifier, task.includesSlow, context)
    case 'export':
      return { files: await exportFiles(specifier, task.format, task.options, context), warnings }
  }
}

async function previewOn(
  machine: string,
  specifier: string,
  context: PipelineContext,
): Promise<MachinePreview> {
  const [path] = splitSpecifier(specifier)
  const failures: MachinePreview[] = []
  for (const query of await queriesForMachine(machine, specifier, context)) {
    try {
      return { query, result: previewOf(await runPipeline(`${path}?${query}`, context)) }
    } catch (error) {
      failures.push({ query, result: refusalOf(error) })
    }
  }
  return failures[0]
}

async function compareEncodings(
  specifier: string,
  includesSlow: boolean,
  context: PipelineContext,
): Promise<Comparison> {
  const conversion = await runPipeline(specifier, context)
  const { machine, sprite } = conversion
  const count = (withSlow: boolean): number => Object.keys(machine.encodings(sprite, withSlow)).length
  return {
    encodings: await encodingInfo(conversion, context, includesSlow),
    optionsByName: machine.encodings(sprite, true),
    packing: await packingInfo(conversion, context.runBatch),
    hasMore: count(true) > count(includesSlow),
  }
}

async function exportFiles(
  from: string,
  format: string,
  options: Record<string, string>,
  context: PipelineContext,
): Promise<Download['files']> {
  // The page's options come first, so that they cannot name another source.
  const files = await buildExports([{ ...options, from, format, out: './' }], context)
  return files.map(({ path, contents }) => {
    const bytes = typeof contents === 'string' ? stringToUint8Array(contents) : contents
    return { name: basename(path), base64: uint8ArrayToBase64(bytes) }
  })
}
