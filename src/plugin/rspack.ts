import { createRspackPlugin } from 'unplugin'
import { factory } from './unplugin.ts'

export default createRspackPlugin(factory)
