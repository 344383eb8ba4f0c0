import type { Comparison, Refusal, SpriteReport } from '../reports.ts'
import { bar, box, counted, element, fill, notice, remark, section, table } from './dom.ts'

function swatched(color?: string): HTMLElement | undefined {
  if (!color) return undefined
  const swatch = element('i')
  swatch.style.background = color
  return element('span', { className: 'swatched' }, swatch, color)
}

export function pensPanel({ pens, morePens }: SpriteReport): HTMLElement {
  if (pens.length === 0)
    return section('Colors', remark('No pens are in use. Point at a pixel to see its color.'))
  const rows = pens.map(({ source, pixels, pen, color, hardware }) => [
    swatched(source),
    pixels,
    pen ?? 'clear',
    swatched(color),
    hardware,
  ])
  return section(
    'Colors',
    table(['Source', 'Pixels', 'Pen', 'Shown as', 'Hardware'], rows),
    morePens > 0 && remark(`And ${counted(morePens, 'rarer color')}.`),
  )
}

export interface Encodings {
  root: HTMLElement
  wait(): void
  show(comparison: Comparison | Refusal): void
}

export function createEncodings(choose: (query: string) => void): Encodings {
  const body = box('stack', remark('Comparing…'))
  return {
    root: section('Encodings', body),
    wait: () => body.classList.add('stale'),
    show(comparison) {
      body.classList.remove('stale')
      if ('error' in comparison) return void fill(body, [notice('error', comparison.error)])
      const { encodings } = comparison
      const unit = encodings.find((row) => row.unit)?.unit
      const largest = Math.max(...encodings.map(({ bytes }) => bytes))
      const slowest = Math.max(...encodings.map(({ worst = 0 }) => worst))
      const rows = encodings.map(({ name, query, current, bytes, best, worst }) => [
        element('button', { title: query, ariaPressed: String(current), onclick: () => choose(query) }, name),
        bytes,
        bar(bytes / largest),
        best,
        worst,
        worst === undefined ? undefined : bar(worst / slowest),
      ])
      const hadFocus = body.contains(document.activeElement)
      fill(body, [
        table(['Encoding', 'Bytes', '', `Best ${unit}`, 'Worst', ''], rows),
        !unit && remark('No drawing time is known for this sprite.'),
      ])
      if (hadFocus) body.querySelector<HTMLElement>('[aria-pressed=true]')?.focus()
    },
  }
}
