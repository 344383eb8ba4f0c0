import { createSprite } from '../runtime/module.ts'
import type { Codec, Sprite } from '../runtime/sprite.ts'
import type { Sheet } from '../sheet/sheet.ts'
import type { Encoded } from './machine.ts'
import type { AnyMachine } from './select.ts'

/** Joins what the sheet knows of each frame with what the machine made of its image. */
export function assembleSprite(
  name: string,
  sheet: Sheet,
  { fields, images }: Encoded<Sprite>,
  machine: AnyMachine,
): Sprite {
  const frames = sheet.frames.map(({ image, name, duration, anchor }) => {
    const { width, height } = sheet.images[image]
    return { width, height, anchor, duration, ...(name !== undefined && { name }), ...images[image] }
  })
  let { cost } = fields
  return createSprite(machine.codecs[fields.encoding] as Codec, {
    name,
    width: frames.reduce((widest, { width }) => Math.max(widest, width), 0),
    height: frames.reduce((tallest, { height }) => Math.max(tallest, height), 0),
    ...fields,
    get cost() {
      return typeof cost === 'function' ? (cost = cost()) : cost
    },

    frames,
    animations: Object.fromEntries(sheet.animations),
  })
}
