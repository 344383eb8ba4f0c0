/** Opens an LDtk project, and finds one level in it: the `level` option. */
import { SpriteError } from '../../../runtime/error.ts'
import { blaming } from '../../blame.ts'
import { parsingOnce } from '../../cache.ts'
import { projectName } from '../../context.ts'
import type { PictureSource } from '../../image/formats.ts'
import { suggest } from '../../options/suggest.ts'
import { checked, levelText, parseLevelJson, pathNamedIn } from '../document.ts'
import { levelShape, projectShape, type LdtkLevel, type LdtkProject } from './shapes.ts'

export interface OpenedLevel {
  project: LdtkProject
  level: LdtkLevel
}

/** One file may hold all the levels of a game. */
const openProject = parsingOnce((bytes) => checked(projectShape, parseLevelJson(levelText(bytes))))

export async function openLevel(
  bytes: Uint8Array,
  { file, options, context }: PictureSource,
): Promise<OpenedLevel> {
  const project = openProject(file, bytes)
  const entry = findLevel(project, options.level)
  if (entry.layerInstances || !entry.externalRelPath) return { project, level: checked(levelShape, entry) }
  const path = pathNamedIn(file, entry.externalRelPath)
  const level = await blaming(projectName(context.root, path), () =>
    checked(levelShape, parseLevelJson(levelText(context.files.read(path)))),
  )
  return { project, level }
}

/** By its name, by its world's name and its own with a slash between, or by its `iid`. */
function findLevel(
  { levels, worlds }: LdtkProject,
  wanted: string | undefined,
): LdtkProject['levels'][number] {
  const all = [
    ...levels.map((entry) => ({ entry, fullName: entry.identifier })),
    ...worlds.flatMap((world) =>
      world.levels.map((entry) => ({ entry, fullName: `${world.identifier}/${entry.identifier}` })),
    ),
  ]
  if (all.length === 0) throw new SpriteError('the project has no level. Add one in LDtk.')
  if (wanted === undefined) return all[0].entry

  const found = all.filter(({ entry, fullName }) => [entry.identifier, fullName, entry.iid].includes(wanted))
  if (found.length === 1) return found[0].entry
  if (found.length > 1) {
    const choices = found.map(({ fullName }) => `level=${fullName}`).join(' or ')
    throw new SpriteError(`several worlds have a level ${wanted}. Write ${choices}.`)
  }
  const names = all.map(({ entry, fullName }) => (wanted.includes('/') ? fullName : entry.identifier))
  throw new SpriteError(`the project has no level ${wanted}. ${suggest(wanted, names)}`)
}
