/** Whether compiled code can fit on a disc or a cartridge, which is often known before it is all compiled. */
import type { CodeSoFar } from '../../../core/contract.ts'
import { PAGE_BYTES } from '../../../runtime/cpc/video.ts'
import { SpriteError } from '../../../runtime/error.ts'
import { total } from '../../budget.ts'
import { animationsToPlay } from '../../software/boot/showreel.ts'
import { LAST_LOADABLE } from './amsdos.ts'
import { MAX_PAGES } from './cpr.ts'

export const ADVICE = 'Choose one animation with --animation, or take fewer frames with count=.'

/** A cartridge's script selects a page and makes four calls or loads for each frame, all within one page. */
const LEAST_SCRIPT_BYTES = 16

interface PlayerOptions {
  animation?: string
}

export function checkFitsDisc({ animation }: PlayerOptions, code: CodeSoFar): void {
  // A level has other advice, which its scene gives.
  if (code.isLevel) return
  if (leastBytes(code, playedFrames(code, animation)) > LAST_LOADABLE)
    throw new SpriteError(`it does not fit in a CPC's memory beside the screen. ${ADVICE}`)
}

export function checkFitsCartridge({ animation }: PlayerOptions, code: CodeSoFar): void {
  if (code.isLevel) return
  const frames = playedFrames(code, animation)
  if (frames.length * LEAST_SCRIPT_BYTES >= PAGE_BYTES)
    throw new SpriteError(`it has more steps than the cartridge's program can hold. ${ADVICE}`)
  if (leastBytes(code, frames) > MAX_PAGES * PAGE_BYTES)
    throw new SpriteError(`it does not fit in a cartridge's 512 KB. ${ADVICE}`)
}

/** Without repeats. */
function playedFrames({ sheet }: CodeSoFar, name: string | undefined): number[] {
  const animations = animationsToPlay({ ...sheet, name: 'it' }, name)
  return [...new Set(animations.flatMap(({ frames }) => frames))]
}

function leastBytes({ sheet, parts, areAlternatives }: CodeSoFar, frames: number[]): number {
  const bytesByImage = sheet.images.map(() => (areAlternatives ? Infinity : 0))
  for (const { image, bytes } of parts) {
    bytesByImage[image] = areAlternatives ? Math.min(bytesByImage[image], bytes) : bytesByImage[image] + bytes
  }
  const images = new Set(frames.map((frame) => sheet.frames[frame].image))
  // In place of code that is larger than a page, the player stores a whole screen.
  return total([...images], (image) => Math.min(bytesByImage[image], PAGE_BYTES))
}
