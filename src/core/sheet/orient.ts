/** `flip`, `anchor` and `boxes`. An anchor is a corner between pixels, so a flipped frame mirrors exactly about it. */
import type { Point } from '../../runtime/sprite.ts'
import type { NamedBox, Raster } from '../image/picture.ts'
import type { CommonOptions } from '../options/common.ts'
import { mirror } from '../image/sampling.ts'
import { mirrorBox, scaleBox } from './boxes.ts'
import { scalePoint } from './resize.ts'
import type { DraftFrame, DraftSheet, Sheet } from './sheet.ts'

/** `images` are the sheet's after `resize` and `aspect`. Anchors and boxes are in the art's own pixels, and follow it. */
export function orient(
  sheet: DraftSheet,
  images: Raster[],
  { flip, anchor, boxes = [] }: CommonOptions,
): Sheet {
  const flipsX = flip === 'x' || flip === 'xy'
  const flipsY = flip === 'y' || flip === 'xy'

  function givenAnchor(frame: DraftFrame): CommonOptions['anchor'] {
    return anchor ?? frame.anchor ?? sheet.layout?.anchor
  }

  function anchorOf(frame: DraftFrame): Point {
    const { width, height } = images[frame.image]
    const given = givenAnchor(frame)
    if (given === undefined) return { x: 0, y: 0 }
    if (given === 'center') return { x: width >> 1, y: height >> 1 }
    if (given === 'bottom') return { x: width >> 1, y: height }
    const { x, y } = scalePoint(given, sheet.images[frame.image], { width, height })
    return { x: flipsX ? width - x : x, y: flipsY ? height - y : y }
  }

  function isPivot(frame: DraftFrame): boolean {
    return typeof givenAnchor(frame) === 'object'
  }

  /** The query's come first, so that they beat the file's of the same name. */
  function boxesOf(frame: DraftFrame): NamedBox[] {
    const size = images[frame.image]
    return [...boxes, ...(frame.boxes ?? [])]
      .map((box) => scaleBox(box, sheet.images[frame.image], size))
      .map((box) => mirrorBox(box, size, flipsX, flipsY))
  }

  return {
    ...sheet,
    // Spreading each of a sheet's thousands of frames would take several times as long.
    frames: sheet.frames.map((frame) => ({
      image: frame.image,
      name: frame.name,
      duration: frame.duration,
      status: frame.status,
      anchor: anchorOf(frame),
      isPivot: isPivot(frame),
      boxes: boxesOf(frame),
    })),
    images: flip ? images.map((image) => mirror(image, flipsX, flipsY)) : images,
  }
}
