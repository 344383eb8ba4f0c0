import { convert } from '../../src/index.ts'
import { scratchFolder } from './pictures.js'

/** Converts a specifier in a project of these files. Resolves to the sprite and the warnings given. */
export async function convertProject(files, specifier, options = {}) {
  const folder = scratchFolder(files)
  const warnings = []
  try {
    const sprite = await convert(specifier, {
      root: folder.root,
      onWarn: (message) => warnings.push(message),
      ...options,
    })
    return { sprite, warnings }
  } finally {
    folder.remove()
  }
}

/** The sprite that a query makes of one PNG. */
export async function spriteOf(picture, query, name = 'art.png') {
  return (await convertProject({ [name]: picture }, `${name}?${query}`)).sprite
}

export const hex = (bytes) => Buffer.from(bytes).toString('hex')
