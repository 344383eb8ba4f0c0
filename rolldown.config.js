/** The command and the Vite plugin as a few files each: Node loads those in a fraction of the time of many. */
import { readdirSync, readFileSync } from 'node:fs'
import { isAbsolute, resolve } from 'node:path'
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

/** commander loads this, and with it all of Node's networking, for a kind of subcommand that we do not have. */
const isUnused = (id, importer = '') => id === 'node:child_process' && importer.includes('commander')

const unused = {
  name: 'unused',
  resolveId: (id, importer) => (isUnused(id, importer) ? '\0unused' : null),
  load: (id) => (id === '\0unused' ? '' : null),
}

/** Each file costs Node half a millisecond, so what nearly every conversion loads goes into one. */
const core = {
  name: 'core',
  test: /src.(convert|image.png.index|export.common|machines.packed.(encode|export-source|compiled))\.ts$/,
}

const isPackage = (id) => !id.startsWith('.') && !isAbsolute(id)

const command = defineConfig({
  input: { 'retro-sprite': 'src/cli/main.ts' },
  platform: 'node',
  external: (id, importer) => isPackage(id) && !INLINED.includes(id.split('/')[0]) && !isUnused(id, importer),
  plugins: [licenses, unused],
  output: {
    dir: 'dist/bin',
    cleanDir: true,
    format: 'cjs',
    codeSplitting: { groups: [core] },
    // Functions keep their names, for the stack of a bug report.
    minify: { mangle: { toplevel: false } },
    // From version 22, Node can keep compiled code between runs.
    intro: ({ isEntry }) => (isEntry ? 'require("node:module").enableCompileCache?.();' : ''),
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
  },
})

/** It replaces the compiler's output, which does the same. `SpriteError` stays the class of the other entries. */
const vitePlugin = defineConfig({
  input: { vite: 'src/plugin/vite.ts' },
  platform: 'node',
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  plugins: [
    {
      name: 'one-error-class',
      resolveId: (id, importer) =>
        importer && resolve(importer, '..', id) === resolve('src/runtime/error.ts')
          ? { id: '../runtime/error.js', external: true }
          : null,
    },
  ],
  makeAbsoluteExternalsRelative: false,
  output: { dir: 'dist/plugin', chunkFileNames: 'vite-[name].js' },
})

export default [command, vitePlugin]
