import sprites from 'unplugin-retro-sprite/vite'
import { defineConfig } from 'vite'

// The Nintendo 64 scene has half a megabyte of texels, which load only when it is opened.
export default defineConfig({ base: './', plugins: [sprites()], build: { chunkSizeWarningLimit: 1200 } })
