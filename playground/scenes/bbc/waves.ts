/** What comes at the ship in each zone, as a schedule of introductions. */
import type { ScheduleEntry } from 'unplugin-retro-sprite/runtime/bbc'
import { ASN } from './asn.ts'
import { COLUMNS } from './world.ts'

/** The physical color of each pen. The sprites stay as they are: only the palette changes. */
export const ZONES = [
  { name: 'THE SLEEPING CITY', inks: [0, 4, 1, 7] },
  { name: 'THE FURNACE', inks: [0, 1, 2, 7] },
  { name: 'NEON DEEP', inks: [0, 4, 5, 6] },
]

/** One enemy on each of these lines, `gap` frames apart, and then a pause. */
function wave(asn: number, lines: number[], gap: number, pause: number, counter = 0): ScheduleEntry[] {
  return lines.map((y, i) => ({ asn, x: COLUMNS, y, counter, delay: i === lines.length - 1 ? pause : gap }))
}

function snake(y: number, length: number, pause: number, counter = 0): ScheduleEntry[] {
  return wave(ASN.drone, Array<number>(length).fill(y), 5, pause, counter)
}

export function wavesOf(zone: number): ScheduleEntry[] {
  const length = Math.min(6 + zone, 10)
  const rest = Math.max(40 - 8 * zone, 16)
  const acts = [
    [...snake(38, length, rest), ...snake(80, length, rest, 24), ...wave(ASN.saucer, [56], 1, 2 * rest)],
    [...wave(ASN.rock, [18, 84, 48, 96, 30, 66, 14, 78], 14, 10), ...snake(58, length, rest)],
    [...wave(ASN.dart, [16, 104, 40, 84, 60], 16, rest), ...wave(ASN.saucer, [22, 88], 12, 2 * rest)],
    [
      ...wave(ASN.drone, [36, 82, 36, 82, 36, 82, 36, 82, 36, 82, 36, 82], 3, rest),
      ...wave(ASN.dart, [20, 100], 8, rest),
    ],
    [
      ...wave(ASN.saucer, [20, 90, 55], 10, rest),
      ...wave(ASN.rock, [36, 72, 14, 96], 12, rest),
      ...snake(58, 10, rest),
    ],
  ]
  return acts.flatMap((_, act) => acts[(act + 2 * zone) % acts.length])
}
