import { assetOf, runPipeline } from './core/pipeline.ts'
import type { AssetFor, Config } from './machines/index.ts'
import { loadConfig } from './project/config-file.ts'
import { keepingSharedWork } from './project/kept-work.ts'
import { contextOf, createProject } from './project/project.ts'

export {
  defineConfig,
  type Config,
  type MachineName,
  type OptionsOf,
  type SpriteOf,
} from './machines/index.ts'
export { SpriteError } from './runtime/error.ts'
export type { Animation, Cost, Encoding, Frame, Sprite } from './runtime/sprite.ts'
export type { TileMap } from './runtime/tile-map.ts'

export interface ConvertOptions {
  /** Gets each warning; `console.warn` unless given. */
  onWarn?: (message: string) => void
  /** The project's folder; the current one unless given. */
  root?: string
  /** Laid over the project's config file. */
  config?: Config
}

/** Resolves to the object that importing the specifier would give. Its path is a file path. */
export async function convert<const Specifier extends string>(
  specifier: Specifier,
  { onWarn = console.warn, root = process.cwd(), config = {} }: ConvertOptions = {},
): Promise<AssetFor<Specifier>> {
  const project = createProject(root, (await loadConfig(root, config)).config)
  const context = keepingSharedWork(contextOf(project, onWarn))
  return assetOf(await runPipeline(specifier, context)) as never
}
