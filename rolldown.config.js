/**
 * The rest of the build, after `tsc` has put each module in build/ and its declarations in dist/.
 *
 * Node takes several times as long to find and link hundreds of modules as to convert a sprite, so the converter
 * is bundled for each of its hosts. Only the runtime stays in modules, for a game's own bundler to pick from.
 */
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { isAbsolute, join, resolve, sep } from 'node:path'
import { defineConfig } from 'rolldown'

/** The package's entry points, and the files that its code starts by their paths. */
const LIBRARY_ENTRIES = [
  'index',
  'browser',
  ...['vite', 'rollup', 'rolldown', 'esbuild', 'webpack', 'rspack'].map((name) => `bundlers/${name}`),
  'bundlers/webpack-loader',
  'project/tasks/worker',
  'studio/server/worker',
]

/** Large or native, and loaded only by the runs that need them. Other packages go into the bundle. */
const EXTERNAL_PACKAGES = ['jiti', 'oxc-parser', 'get-tsconfig', 'tinyglobby']

const STUDIO_PAGE = 'src/studio/page'

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?<name>(?:@[^\\/]+[\\/])?[^\\/]+)/

function inFolder(folder) {
  return (path) => path.startsWith(resolve(folder) + sep)
}

function licenseIn(folder, name) {
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
  return `${name}\n\n${readFileSync(join(folder, file), 'utf8')}`
}

/** The packages in the bundle ask that their licenses travel with their code. */
const collectLicenses = {
  name: 'collect-licenses',
  generateBundle() {
    const matches = [...this.getModuleIds()].map((id) => PACKAGE_FOLDER.exec(id)).filter(Boolean)
    const licenses = new Set(matches.map((match) => licenseIn(match[0], match.groups.name)))
    this.emitFile({ type: 'asset', fileName: 'LICENSES.txt', source: [...licenses].join('\n\n') })
  },
}

/** The studio's page loads these from beside its scripts. */
const copyStylesheets = {
  name: 'copy-stylesheets',
  generateBundle() {
    for (const fileName of readdirSync(STUDIO_PAGE).filter((name) => name.endsWith('.css')))
      this.emitFile({ type: 'asset', fileName, source: readFileSync(join(STUDIO_PAGE, fileName)) })
  },
}

/** TypeScript has this built in from 5.4. A type that must be looked up is not inferred from. */
const NO_INFER = 'type NoInfer<T> = [T][T extends unknown ? 0 : never];\nexport {};\n'

/**
 * Typed arrays take a type argument only from TypeScript 5.7, and `tsc` writes one wherever it infers the type.
 * `ArrayBufferLike` is the default, and an array on a plain `ArrayBuffer` is what `slice` gives in any version.
 */
function inTypeScript5(declarations) {
  const text = declarations
    .replace(/\b(\w+Array|DataView|Buffer)<ArrayBufferLike>/g, '$1')
    .replace(/\b((?:Big)?(?:Int|Uint|Float)\d+\w*Array)<ArrayBuffer>/g, "ReturnType<$1['slice']>")
  return text.includes('NoInfer<') && !text.endsWith(NO_INFER) ? text + NO_INFER : text
}

/** The declarations must compile in TypeScript 5.0, whatever the source uses. */
const lowerDeclarations = {
  name: 'lower-declarations',
  writeBundle() {
    const names = readdirSync('dist', { recursive: true }).filter((name) => name.endsWith('.d.ts'))
    for (const name of names) {
      const path = join('dist', name)
      writeFileSync(path, inTypeScript5(readFileSync(path, 'utf8')))
    }
  },
}

/** A sprite from `convert()` is drawn by the user's copy of the runtime, so the library must have no other. */
const shareRuntime = {
  name: 'share-runtime',
  buildStart() {
    rmSync('dist/chunks', { recursive: true, force: true })
    cpSync('build/runtime', 'dist/runtime', { recursive: true })
  },
  resolveId(id, importer) {
    const path = resolve(importer ?? '', '..', id)
    return inFolder('build/runtime')(path) ? { id: path, external: 'relative' } : null
  },
}

const library = defineConfig({
  input: Object.fromEntries(LIBRARY_ENTRIES.map((name) => [name, `build/${name}.js`])),
  platform: 'neutral',
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  plugins: [shareRuntime],
  // Otherwise shared code may be put in an entry, and importing it would start a thread's script.
  preserveEntrySignatures: 'strict',
  output: {
    dir: 'dist',
    chunkFileNames: 'chunks/[name]-[hash].js',
    // The declarations have them.
    comments: { jsdoc: false },
    // Nothing of Node's may get into this chunk, since the browser's entry loads it too.
    codeSplitting: { groups: [{ name: 'core', test: inFolder('build/core'), tags: ['$initial'] }] },
  },
})

/** A Makefile starts it for each export, and Node loads CommonJS faster still. It has a process to itself. */
const command = defineConfig({
  input: { 'retro-sprite': 'src/cli/main.ts' },
  platform: 'node',
  external: EXTERNAL_PACKAGES,
  plugins: [collectLicenses, lowerDeclarations],
  output: {
    dir: 'dist/bin',
    cleanDir: true,
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    codeSplitting: {
      groups: [
        { name: 'start', tags: ['$initial'] },
        { name: 'shared', test: inFolder('src'), minShareCount: 4 },
      ],
    },
    // Functions keep their names, for the stack of a bug report.
    minify: { mangle: { toplevel: false } },
    // From version 22, Node can keep compiled code between runs.
    intro: ({ isEntry }) => (isEntry ? 'require("node:module").enableCompileCache?.();' : ''),
  },
})

/** Browsers cannot find its libraries by name. */
const studio = defineConfig({
  input: {
    main: `${STUDIO_PAGE}/main.ts`,
    app: `${STUDIO_PAGE}/app.ts`,
    worker: 'src/studio/dropped/worker.ts',
  },
  platform: 'browser',
  plugins: [collectLicenses, copyStylesheets],
  output: { dir: 'dist/studio/web', cleanDir: true, minify: { mangle: { toplevel: false } } },
})

export default [library, command, studio]
