import { createRolldownPlugin } from 'unplugin'
import type { PluginOptions } from './build.ts'
import { factory } from './unplugin.ts'

export default createRolldownPlugin<PluginOptions | undefined, false>(factory)
