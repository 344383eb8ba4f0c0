/** The names that img2cpc, CPCtelera's converter, gives: an array for each frame, with its size in bytes. */
import type { Part } from '../../export/bin.ts'
import type { Subject } from '../../export/format.ts'
import { constantsOf, originOf, type Source } from '../../export/source.ts'
import { symbolPart, type Symbols } from '../../export/symbols.ts'
import type { CpcSprite } from '../../runtime/cpc/sprite.ts'
import { PLANES } from '../../runtime/cpc/video.ts'
import type { PlusSprite } from '../../runtime/cpcplus/sprite.ts'
import { columnsOf } from '../../runtime/packed/pixels.ts'

export function describeForCpctelera(
  subject: Subject<CpcSprite | PlusSprite>,
  parts: Part[],
  claim: Symbols,
): Source {
  const { sprite, title, isNamed, symbol } = subject
  const base = isNamed ? symbol : claim(`g_${/^\w+$/.test(title) ? title : symbolPart(title)}`)
  const data = parts.map(({ suffix, bytes }) => ({
    name: parts.length > 1 ? claim(`${base}_${suffix}`) : base,
    values: bytes,
  }))
  const constants = data.flatMap(({ name }, i) => {
    const sizes =
      sprite.machine === 'cpc'
        ? { W: columnsOf(PLANES[sprite.mode], sprite.frames[i].width), H: sprite.frames[i].height }
        : { W: sprite.width, H: sprite.height }
    return constantsOf(name, sizes, claim)
  })
  return { comment: originOf(subject), constants, data, tables: [] }
}
