import sprites from 'unplugin-retro-sprite/vite'
import { defineConfig } from 'vite'

export default defineConfig({ base: './', plugins: [sprites()] })
