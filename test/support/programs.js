/** What the system tests and benchmarks need from outside npm. Nothing here lets a test skip. */
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The path of a program, or an error with the line that installs it. */
export function program(name, debianPackage = name) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/games']
  const path = folders.map((folder) => join(folder, name)).find((candidate) => existsSync(candidate))
  if (!path) throw new Error(`${name} is missing. Install it with: sudo apt-get install ${debianPackage}`)
  return path
}

/** A file among the third-party samples, which the repository does not hold. */
export function sample(...parts) {
  const folder = process.env.SPRITE_SAMPLES
  if (!folder) throw new Error('Set SPRITE_SAMPLES to the folder of third-party samples: see docs/testing.md')
  return join(folder, ...parts)
}
