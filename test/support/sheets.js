/** Sheets drawn and read back as rows of letters. A dot is transparent. */
import { SpriteError } from '../../src/index.ts'
import { colorOf } from '../../src/runtime/pixel.ts'
import { convertProject } from './convert.js'
import { drawing } from './pictures.js'

export const INKS = {
  r: 0xff0000,
  g: 0x00ff00,
  b: 0x0000ff,
  w: 0xffffff,
  k: 0x000000,
  m: 0xff00ff,
  y: 0xffff00,
}

/** Spaces part the rows. */
export const art = (rows) => drawing(rows.split(' '), INKS)

/** Each frame as read back from the sprite's bytes, in the form that `art` takes. */
export function lettersOf(sprite) {
  return sprite.frames.map((_, frame) => {
    const { width, pixels } = sprite.codec.decode(sprite, frame)
    const letters = Array.from(pixels, (pixel) =>
      pixel >>> 24 ? Object.keys(INKS).find((letter) => INKS[letter] === colorOf(pixel)) : '.',
    )
    return letters
      .join('')
      .match(new RegExp(`.{${width}}`, 'g'))
      .join(' ')
  })
}

/** The message of the SpriteError that a conversion must end in. */
export async function refusal(files, specifier, options) {
  const outcome = await convertProject(files, specifier, options).catch((error) => error)
  if (outcome instanceof SpriteError) return outcome.message
  throw outcome instanceof Error ? outcome : new Error(`${specifier} was not refused`)
}

/** A text file as editors and people save it. */
export const SAVED_FORMS = {
  'a byte-order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'blank lines': (text) => `\n${text.replaceAll('\n', '\n\n')}\n`,
  tabs: (text) => text.replace(/ +/g, '\t'),
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
}
