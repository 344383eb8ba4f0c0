import { createEsbuildPlugin } from 'unplugin'
import { factory } from './unplugin.ts'

export default createEsbuildPlugin(factory)
