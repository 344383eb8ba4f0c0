/** `retro-sprite info`. */
import { withSubject } from '../core/context.ts'
import type { PipelineContext } from '../core/contract.ts'
import { runPipeline } from '../core/pipeline.ts'
import { countDone } from '../core/progress.ts'
import { spriteInfo, type SpriteInfo } from '../core/reports/info.ts'
import { packingInfo, type PackingInfo } from '../emit/compress/report.ts'
import { jsonText } from '../emit/json.ts'
import { contextOf } from '../project/project.ts'
import { openStore } from '../project/store.ts'
import { printable } from '../project/terminal.ts'
import { warn } from './output.ts'

export interface InfoFlags {
  json?: boolean
}

interface InfoReport extends SpriteInfo {
  packing: PackingInfo[]
}

type TableCell = string | number | undefined

export async function runInfo(root: string, specifiers: string[], { json }: InfoFlags): Promise<void> {
  const { project } = await openStore(root)
  const context = contextOf(project, warn)
  const reports: InfoReport[] = []
  await context.progress.follow('comparing encodings', async (progress) => {
    for (const specifier of specifiers) {
      if (specifiers.length > 1) await progress.step(countDone(reports.length, specifiers.length))
      reports.push(await reportOn(specifier, context))
    }
  })
  if (json) console.log(jsonText(reports.length > 1 ? reports : reports[0]))
  else console.log(reports.map(infoText).join('\n\n'))
}

async function reportOn(specifier: string, context: PipelineContext): Promise<InfoReport> {
  const conversion = await runPipeline(specifier, context)
  const info = await spriteInfo(conversion, context)
  const packing = await withSubject(context, info.name, ({ runBatch }) => packingInfo(conversion, runBatch))
  return { ...info, packing }
}

function infoText(info: InfoReport): string {
  // A level's frames are all alike, and there may be thousands.
  const own = info.level ? [layersTable, objectsTable] : [framesTable, animationsTable]
  const sections = [headline, ...own, pensTable, freezeLine, encodingsTable, packingTable]
  const texts = sections.map((section) => section(info))
  return texts.filter((text) => text !== '').join('\n\n')
}

function headline({ name, machine, encoding, width, height, cost, frames, level }: SpriteInfo): string {
  const frameCount = `${frames.length} ${frames.length > 1 ? 'frames' : 'frame'}`
  const sprite = `${encoding}, ${frameCount} of ${width}x${height}, ${cost.bytes} bytes`
  if (!level) return `${printable(name)}: ${machine}, ${sprite}`
  const size = `${level.columns}x${level.rows} cells, ${level.width}x${level.height} pixels`
  return `${printable(name)}: ${machine}, a level of ${size}, ${level.bytes} bytes\nTiles: ${sprite}`
}

function layersTable({ level }: SpriteInfo): string {
  const rows = (level?.layers ?? []).map(
    ({ name, kind, columns, rows, filled, offset, parallax, visible }) => [
      name,
      visible ? kind : `${kind}, hidden`,
      `${columns}x${rows}`,
      filled,
      `${offset.x},${offset.y}`,
      `${parallax.x},${parallax.y}`,
    ],
  )
  return table(['Layer', 'Kind', 'Cells', 'Filled', 'Offset', 'Parallax'], rows)
}

function objectsTable({ level }: SpriteInfo): string {
  const rows = (level?.objects ?? []).map((objects) => [objects.class || '(none)', objects.count])
  return table(['Class', 'Objects'], rows)
}

function framesTable({ frames }: SpriteInfo): string {
  const rows = frames.map(({ name, width, height, anchor, duration, offset }, index) => [
    index,
    name,
    `${width}x${height}`,
    `${anchor.x},${anchor.y}`,
    duration,
    offset,
  ])
  return table(['Frame', 'Name', 'Size', 'Anchor', 'ms', 'Offset'], rows)
}

function animationsTable({ animations }: SpriteInfo): string {
  const rows = Object.entries(animations).map(([name, { repeat, frames }]) => [
    name,
    repeat,
    frames.join(' '),
  ])
  return table(['Animation', 'Repeat', 'Frames'], rows)
}

function pensTable({ pens }: SpriteInfo): string {
  const rows = pens.map(({ source, pixels, pen, color, hardware }) => [
    source,
    pixels,
    pen ?? 'clear',
    color,
    hardware,
  ])
  return table(['Source', 'Pixels', 'Pen', 'Color', 'Hardware'], rows)
}

function freezeLine({ freeze }: SpriteInfo): string {
  return freeze ? `To freeze these colors: ${freeze}` : ''
}

function encodingsTable({ encodings }: SpriteInfo): string {
  const unit = encodings.find((encoding) => encoding.unit)?.unit ?? 'Time'
  const rows = encodings.map(({ name, bytes, best, worst, query, current }) => [
    current ? `${name} *` : name,
    bytes,
    best,
    worst,
    query,
  ])
  return table(['Encoding', 'Bytes', `Best ${unit}`, `Worst ${unit}`, 'Query'], rows)
}

function packingTable({ packing }: InfoReport): string {
  const unit = packing.find((row) => row.unit)?.unit
  const rows = packing.map(({ part, packer, bytes, time, remark }) => [
    `${part}, ${packer}`,
    bytes,
    time,
    remark,
  ])
  return table(['Packed', 'Bytes', `${unit} to unpack`, 'Note'], rows)
}

/** Empty columns are left out, so a table without rows has no text. */
function table(headings: string[], rows: TableCell[][]): string {
  const columns = headings.flatMap((heading, index) => {
    const cells = rows.map((row) => row[index])
    const isEmpty = cells.every((cell) => cell === undefined)
    return isEmpty ? [] : [alignColumn(heading, cells)]
  })
  if (columns.length === 0) return ''
  const lines = columns[0].map((_, line) => columns.map((column) => column[line]).join('  '))
  return lines.map((line) => line.trimEnd()).join('\n')
}

/** A column with numbers in it aligns right. */
function alignColumn(heading: string, cells: TableCell[]): string[] {
  const texts = [heading, ...cells].map((cell) => printable(String(cell ?? '')))
  const width = texts.reduce((widest, text) => Math.max(widest, text.length), 0)
  const isNumeric = cells.some((cell) => typeof cell === 'number')
  return texts.map((text) => (isNumeric ? text.padStart(width) : text.padEnd(width)))
}
