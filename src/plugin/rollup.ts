import { createRollupPlugin } from 'unplugin'
import type { PluginOptions } from './build.ts'
import { factory } from './unplugin.ts'

export default createRollupPlugin<PluginOptions | undefined, false>(factory)
