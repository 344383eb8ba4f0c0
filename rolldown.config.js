/** The command, as a few CommonJS files: Node loads those in a fraction of the time of many modules. */
import { readdirSync, readFileSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { defineConfig } from 'rolldown'

/** Every export needs these, and finding them takes Node longer than running them. */
const INLINED = ['commander', 'pngjs', 'valibot']

const licenses = {
  name: 'licenses',
  generateBundle() {
    const texts = INLINED.map((name) => {
      const file = readdirSync(`node_modules/${name}`).find((entry) => /^license/i.test(entry))
      return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`
    })
    this.emitFile({ type: 'asset', fileName: 'LICENSES.txt', source: texts.join('\n\n') })
  },
}

export default defineConfig({
  input: { 'retro-sprite': 'src/cli/main.ts' },
  platform: 'node',
  external: (id) => !id.startsWith('.') && !isAbsolute(id) && !INLINED.includes(id.split('/')[0]),
  plugins: [licenses],
  output: {
    dir: 'dist/bin',
    cleanDir: true,
    format: 'cjs',
    comments: false,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
  },
})
