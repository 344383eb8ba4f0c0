/** Animations: those that the query lists, and keeping a file's own in step as its frames are cut or moved. */
import type { Warn } from '../context.ts'
import type { AnimationSpec } from '../options/common.ts'
import { suggest } from '../options/suggest.ts'
import { SpriteError } from '../../runtime/error.ts'
import type { Animation } from '../../runtime/sprite.ts'
import type { DraftFrame } from './sheet.ts'

export type Animations = Map<string, Animation>

/** `places` has, for each old frame, the frames that it became. An animation left with none is dropped. */
export function renumberAnimations(animations: Animations | undefined, places: number[][]): Animations {
  const renumbered: Animations = new Map()
  for (const [name, { frames, durations, repeat }] of animations ?? []) {
    const animation = {
      frames: frames.flatMap((frame) => places[frame]),
      durations: frames.flatMap((frame, step) => places[frame].map(() => durations[step])),
      repeat,
    }
    if (animation.frames.length > 0) renumbered.set(name, animation)
  }
  return renumbered
}

/** The `anims` option. */
export function listedAnimations(specs: AnimationSpec[], frames: DraftFrame[], warn: Warn): Animations {
  const numbersByName = new Map<string, number>()
  for (const [number, { name }] of frames.entries()) {
    if (name !== undefined) numbersByName.set(name, number)
  }

  const animations: Animations = new Map()
  for (const { name, ranges, duration, repeat } of specs) {
    if (animations.has(name)) throw new SpriteError(`anims lists ${name} twice. Keep one.`)
    const steps = ranges.flatMap(({ from, to }) =>
      typeof from === 'string'
        ? namedSteps(name, from, numbersByName)
        : numberedSteps(name, from, Number(to), frames.length),
    )
    const durations = steps.map((step) => duration ?? frames[step].duration)
    animations.set(name, { frames: steps, durations, repeat })
  }
  warnOfNumberedNames(specs, numbersByName, warn)
  return animations
}

/** One number that is no frame's name, such as 0, shows that the user counts positions. */
function warnOfNumberedNames(specs: AnimationSpec[], numbersByName: Map<string, number>, warn: Warn): void {
  const ends = specs.flatMap(({ ranges }) => ranges.flatMap(({ from, to }) => [from, to]))
  const numbers = ends.filter((end) => typeof end === 'number')
  const positions = new Map(Array.from(numbersByName, ([name, position]) => [Number(name), position]))
  if (!numbers.every((number) => positions.has(number))) return
  const mistakable = numbers.find((number) => positions.get(number) !== number)
  if (mistakable === undefined) return
  warn(
    `numbers in anims= are positions, counted from 0, so ${mistakable} is not the frame named ${mistakable}. For that frame, write ${positions.get(mistakable)}.`,
  )
}

function numberedSteps(animation: string, from: number, to: number, frameCount: number): number[] {
  const last = Math.max(from, to)
  if (last < frameCount) return frameRange(from, to)
  throw new SpriteError(
    `the animation ${animation} uses frame ${last}, but the last is ${frameCount - 1}. Frames count from 0: check anims= and the cut.`,
  )
}

/** `text` is a name, or two with a dash between. A name may hold dashes itself, so each dash is tried. */
function namedSteps(animation: string, text: string, numbersByName: Map<string, number>): number[] {
  const number = numbersByName.get(text)
  if (number !== undefined) return [number]
  for (const { index } of text.matchAll(/-/g)) {
    const from = numbersByName.get(text.slice(0, index).trim())
    const to = numbersByName.get(text.slice(index + 1).trim())
    if (from !== undefined && to !== undefined) return frameRange(from, to)
  }
  const names = [...numbersByName.keys()]
  const advice = names.length > 0 ? suggest(text, names) : 'Use numbers, or add names=.'
  throw new SpriteError(`the animation ${animation} uses ${text}, but no frame has that name. ${advice}`)
}

/** Both ends are included, and it may run backward. */
function frameRange(from: number, to: number): number[] {
  const direction = Math.sign(to - from)
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => from + step * direction)
}

/** As a sprite has them. They are its own, since other imports may share the picture that they were read from. */
export function copyAnimations(animations: Animations): Record<string, Animation> {
  const copies = Array.from(animations, ([name, { frames, durations, repeat }]): [string, Animation] => [
    name,
    { frames: [...frames], durations: [...durations], repeat },
  ])
  return Object.fromEntries(copies)
}
