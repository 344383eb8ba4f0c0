/** From the `palette` option to a color for each pen. */
import type { Context } from '../context.ts'
import type { CommonOptions, ListedColor } from '../options/common.ts'
import { SpriteError } from '../runtime/error.ts'
import type { Sheet } from '../sheet/sheet.ts'
import type { Palette, PenRules } from './rules.ts'

export type SheetLoader = (file: string, options: CommonOptions, context: Context) => Promise<Sheet>

export async function resolvePalette(
  options: CommonOptions,
  rules: PenRules,
  _context: Context,
  _loadSheet: SheetLoader,
): Promise<Palette | undefined> {
  const { palette, transparentPen } = options
  if (!palette) return undefined
  if ('list' in palette) return listedPalette(palette.list, rules, transparentPen)
  throw new SpriteError('palette must be a list of colors.')
}

export function listedPalette(
  list: ListedColor[],
  rules: PenRules,
  transparentPen: number | undefined,
): Palette {
  const first = rules.clearPenZero && transparentPen !== 0 ? 1 : 0
  if (first + list.length > rules.count) {
    const cure =
      first && list.length === rules.count
        ? 'If the first is the transparent one, add transparentPen=0.'
        : 'Shorten it.'
    throw new SpriteError(
      `the palette has ${list.length} colors, but there are pens for ${rules.count - first}. ${cure}`,
    )
  }
  const entries: ListedColor[] = first ? [{ color: 0 }, ...list] : list
  // Only `transparentPen` may turn opaque pixels into holes.
  const open = [...entries.keys()].filter(
    (pen) => pen >= first && (pen !== rules.reservedPen || pen === transparentPen),
  )
  if (open.length === 0) throw new SpriteError('the palette has no color but the transparent pen. Add one.')
  return {
    colors: entries.map((entry) => ('color' in entry ? entry.color : numberedColor(entry.number, rules))),
    numbers: entries.map((entry) => ('number' in entry ? entry.number : null)),
    open,
  }
}

function numberedColor(number: number, { numbered = [] }: PenRules): number {
  if (number < numbered.length) return numbered[number]
  const range = numbered.length > 0 ? `0 to ${numbered.length - 1}, or ` : ''
  throw new SpriteError(
    `${number} in the palette is not a color of this machine. Use ${range}six hex digits.`,
  )
}
