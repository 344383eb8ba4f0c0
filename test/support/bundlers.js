/**
 * Each bundler behind one call. It bundles `main.js` into `out/main.js`, for Node, and calls `ended` with the
 * errors and warnings of every build. Those that can, empty `out` first. It resolves to the function that stops it.
 * `started` is called in each build, once the plugin has started and before any sprite's module is loaded.
 */
import { join } from 'node:path'

const plugin = async (name, options) => (await import(`../../dist/bundlers/${name}.js`)).default(options)

/** Stands for a user's own picture plugin. */
const inlinePictures = {
  name: 'inline-pictures',
  resolveId: (id) => (id.includes('.png') ? `\0${id}` : undefined),
  load: (id) => (id.includes('.png') ? 'export default "data:image/png;base64,"' : undefined),
}

const onLoadOfMain = (callback) => ({
  name: 'on-load-of-main',
  load(id) {
    if (id.endsWith('main.js')) callback?.()
  },
})

function followRollup(watcher, warnings, ended) {
  watcher.on('event', async ({ code, error, result }) => {
    if (code !== 'BUNDLE_END' && code !== 'ERROR') return
    await result?.close()
    ended({ errors: error ? [error.message] : [], warnings: warnings.splice(0) })
  })
  return () => watcher.close()
}

async function once(build, warnings, ended) {
  const errors = await build().then(
    () => [],
    ({ message }) => [message],
  )
  ended({ errors, warnings })
  return () => {}
}

const rollupLike =
  (name) =>
  async ({ root, watch, options, started, ended }) => {
    const bundler = await import(name)
    const { nodeResolve } = await import('@rollup/plugin-node-resolve')
    const warnings = []
    const otherPlugins = [inlinePictures, onLoadOfMain(started)]
    const config = {
      input: join(root, 'main.js'),
      output: { dir: join(root, 'out'), ...(name === 'rolldown' && { cleanDir: true }) },
      onwarn: ({ message }) => warnings.push(message),
      ...(name === 'rollup'
        ? { plugins: [nodeResolve(), await plugin(name, { root, ...options }), ...otherPlugins] }
        : { cwd: root, plugins: [await plugin(name, options), ...otherPlugins] }),
    }
    if (watch) return followRollup(bundler.watch(config), warnings, ended)
    return once(async () => (await bundler[name](config)).write(config.output), warnings, ended)
  }

const webpackLike =
  (name, module) =>
  async ({ root, watch, options, started, ended }) => {
    const compiler = (await import(module)).default({
      context: root,
      mode: watch ? 'development' : 'production',
      devtool: false,
      entry: './main.js',
      output: {
        path: join(root, 'out'),
        clean: true,
        filename: 'main.js',
        module: true,
        library: { type: 'module' },
      },
      experiments: { outputModule: true },
      module: { rules: [{ test: /\.png$/i, type: 'asset/inline' }] },
      plugins: [await plugin(name, options)],
    })
    compiler.hooks.compile.tap('started', () => started?.())
    function report(error, stats) {
      const { errors, warnings } = stats?.toJson({ all: false, errors: true, warnings: true }) ?? {
        errors: [error],
      }
      ended({
        errors: errors.map(({ message }) => message),
        warnings: warnings?.map(({ message }) => message),
      })
    }
    const running = watch ? compiler.watch({}, report) : (compiler.run(report), compiler)
    return () => new Promise((resolve) => running.close(resolve))
  }

export const bundlers = {
  async vite({ root, watch, options, started, ended }) {
    const { build, createLogger } = await import('vite')
    const warnings = []
    const warn = (message) => warnings.push(message)
    const config = {
      root,
      configFile: false,
      logLevel: 'warn',
      customLogger: { ...createLogger('silent'), warn, warnOnce: warn },
      plugins: [await plugin('vite', options), onLoadOfMain(started)],
      build: {
        outDir: 'out',
        lib: { entry: 'main.js', formats: ['es'], fileName: 'main' },
        watch: watch ? {} : null,
      },
    }
    return watch
      ? followRollup(await build(config), warnings, ended)
      : once(() => build(config), warnings, ended)
  },
  rollup: rollupLike('rollup'),
  rolldown: rollupLike('rolldown'),
  async esbuild({ root, watch, options, started, ended }) {
    const texts = (messages) => messages.map(({ text }) => text)
    const report = ({ errors, warnings }) => ended({ errors: texts(errors), warnings: texts(warnings) })
    function setup(build) {
      build.onLoad({ filter: /main\.js$/ }, () => void started?.())
      build.onEnd(report)
    }
    const context = await (
      await import('esbuild')
    ).context({
      absWorkingDir: root,
      entryPoints: ['main.js'],
      outdir: 'out',
      bundle: true,
      format: 'esm',
      loader: { '.png': 'dataurl' },
      logLevel: 'silent',
      plugins: [await plugin('esbuild', options), { name: 'report', setup }],
    })
    await (watch ? context.watch() : context.rebuild().catch(() => {}))
    return () => context.dispose()
  },
  webpack: webpackLike('webpack', 'webpack'),
  rspack: webpackLike('rspack', '@rspack/core'),
}
