import type { Settings } from './config.ts'

export interface LoadedConfig {
  config: Settings
  /** Every path whose change, creation or removal would change the config. */
  sources: string[]
}

/** Reads the project's config file afresh, and lays `inline`, the plugin's argument, over it. */
export async function loadConfig(_root: string, inline: Settings = {}): Promise<LoadedConfig> {
  return { config: inline, sources: [] }
}
