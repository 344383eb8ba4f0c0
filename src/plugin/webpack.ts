import { createWebpackPlugin } from 'unplugin'
import { factory } from './unplugin.ts'

export default createWebpackPlugin(factory)
