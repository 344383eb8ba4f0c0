import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const root = join(import.meta.dirname, '../..')

/** The built file that `retro-sprite` runs. */
export const COMMAND = join(
  root,
  JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).bin['retro-sprite'],
)
