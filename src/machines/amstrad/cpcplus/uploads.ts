/** Which uploads a sprite needs, whatever they are made of. */
import { loopOfAll, playOrder } from '../../../runtime/animate.ts'
import type { Upload } from '../../../runtime/cpcplus/sprite.ts'
import type { Sheet } from '../../../core/sheet/sheet.ts'
import { joinBytes } from '../../../core/bytes.ts'
import { remember } from '../../../core/cache.ts'

/** An upload turns the cells `before`, or anything if there are none, into `after`. */
export interface CellChange {
  before: Uint8Array | undefined
  after: Uint8Array
}

export interface JoinedUploads {
  data: Uint8Array
  uploads: Upload[]
  images: { offset: number }[]
}

export interface UploadPlan {
  /** Each with the image that it shows. */
  changes: (CellChange & { image: number })[]
  /** Takes the bytes that make each of the changes. */
  join(parts: Uint8Array[]): JoinedUploads
}

type UploadStep = Omit<Upload, 'offset'>

export function planUploads(sheet: Sheet, cells: Uint8Array[], delta: boolean): UploadPlan {
  const imageOf = (frame: number): number => sheet.frames[frame].image
  const steps = uploadSteps(sheet, delta)

  // Frames that share an image share their uploads too.
  const partOfPair = new Map<string, number>()
  const changes: UploadPlan['changes'] = []
  const partOfStep = steps.map(({ from, to }) => {
    const before = from === null ? undefined : imageOf(from)
    const after = imageOf(to)
    return remember(partOfPair, `${before}>${after}`, () => {
      changes.push({
        before: before === undefined ? undefined : cells[before],
        after: cells[after],
        image: after,
      })
      return changes.length - 1
    })
  })

  function join(parts: Uint8Array[]): JoinedUploads {
    const { data, offsets } = joinBytes(parts)
    const uploads = steps.map((step, i) => ({ ...step, offset: offsets[partOfStep[i]] }))
    const images: { offset: number }[] = []
    for (const { to, offset } of uploads) images[imageOf(to)] ??= { offset }
    return { data, uploads, images }
  }
  return { changes, join }
}

/** With `delta`, each step of each animation. A frame that none of those reaches gets a full upload. */
function uploadSteps({ frames, animations }: Sheet, delta: boolean): UploadStep[] {
  const steps = new Map<string, UploadStep>()
  const reached = new Set<number>()
  const add = (from: number | null, to: number): void => {
    if (from !== to) steps.set(`${from}>${to}`, { from, to })
    reached.add(to)
  }

  const played = animations.size > 0 ? [...animations.values()] : [loopOfAll(frames)]
  for (const animation of delta ? played : []) {
    const order = playOrder(animation).map((position) => animation.frames[position])
    if (animation.repeat !== 'once') order.push(order[0])
    order.forEach((frame, i) => add(i === 0 ? null : order[i - 1], frame))
  }
  for (const frame of frames.keys()) if (!reached.has(frame)) add(null, frame)
  return [...steps.values()]
}
