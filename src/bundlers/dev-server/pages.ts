/** What a dev server tells its pages, and its other environments, when a sprite changes. */
import type { DevEnvironment, EnvironmentModuleNode } from 'vite'
import { remember } from '../../core/cache.ts'
import type { CoreConfig } from '../../core/config.ts'
import { isSpriteImport } from '../../project/id.ts'
import { PACKAGE_NAME } from '../../project/install.ts'
import { SAVE_ENDS, SAVE_STARTS } from '../../runtime/update.ts'

export interface Pages {
  /** `viteId` is the sprite's id in Vite's module graph. */
  noteServed(id: string, viteId: string, environment: DevEnvironment, error?: Error): void
  /** Whether a module that Vite has served imports the sprite. */
  hasImporter(id: string): boolean
  /** Drops Vite's copies of a sprite's module, so that it asks again if it needs one. */
  forget(id: string): void
  /** A page keeps the updates that it gets between these two calls, and applies them together. */
  startSave: () => void
  endSave: () => void
  /** Sends a sprite's new pixels, or its error. */
  update(id: string, error?: Error): void
  /** Reloads if a new preset has made a sprite of an import that another plugin served. */
  reloadForNewSprites(oldConfig: CoreConfig, newConfig: CoreConfig): void
}

export function createPages(environments: DevEnvironment[], logError: (error: Error) => void): Pages {
  /** The sprites whose failure stopped a page from starting. Only a reload starts it. */
  const failedAtStart = new Set<string>()
  /** The sprites that a page has been told to fetch again since it connected. If that fails, it is still running. */
  const updatedInPage = new Set<string>()
  /** A sprite may have several, since imports inside pre-bundled dependencies arrive as they were written. */
  const viteIdsById = new Map<string, Set<string>>()

  for (const { hot } of environments.filter(isBrowser)) hot.on('connection', () => updatedInPage.clear())

  function modulesOf(id: string, { moduleGraph }: DevEnvironment): EnvironmentModuleNode[] {
    return [...(viteIdsById.get(id) ?? [])].flatMap((viteId) => moduleGraph.getModuleById(viteId) ?? [])
  }

  function tellBrowsers(event: string): void {
    for (const { hot } of environments.filter(isBrowser)) hot.send({ type: 'custom', event })
  }

  function updateModule(
    environment: DevEnvironment,
    module: EnvironmentModuleNode,
    pageIsDown: boolean,
    error?: Error,
  ): void {
    const { moduleGraph, hot } = environment
    // `reloadModule` alone would let a request that is under way put the old sprite back in Vite's cache.
    moduleGraph.invalidateModule(module)
    if (!error && !pageIsDown) {
      void environment.reloadModule(module)
      return
    }

    // An import that has since been edited away is no longer anyone's concern.
    if (module.importers.size === 0 || !isBrowser(environment)) return
    if (error) showError(environment, error, pageIsDown)
    else hot.send({ type: 'full-reload' })
  }

  function showError({ hot }: DevEnvironment, error: Error, pageIsDown: boolean): void {
    logError(error)
    // Vite's client reloads if its first update finds the overlay up, so an empty update goes ahead.
    if (!pageIsDown) hot.send({ type: 'update', updates: [] })
    hot.send({ type: 'error', err: { message: error.message, stack: '', plugin: PACKAGE_NAME } })
  }

  return {
    noteServed(id, viteId, environment, error) {
      remember(viteIdsById, id, () => new Set()).add(viteId)
      if (error && isBrowser(environment)) failedAtStart.add(id)
    },
    hasImporter(id) {
      const modules = environments.flatMap((environment) => modulesOf(id, environment))
      return modules.some(({ importers }) => importers.size > 0)
    },
    forget(id) {
      for (const environment of environments) {
        for (const module of modulesOf(id, environment)) environment.moduleGraph.invalidateModule(module)
      }
      viteIdsById.delete(id)
      failedAtStart.delete(id)
      updatedInPage.delete(id)
    },
    startSave: () => tellBrowsers(SAVE_STARTS),
    endSave: () => tellBrowsers(SAVE_ENDS),
    update(id, error) {
      for (const environment of environments) {
        const pageIsDown = isBrowser(environment) && failedAtStart.has(id) && !updatedInPage.has(id)
        for (const module of modulesOf(id, environment)) updateModule(environment, module, pageIsDown, error)
      }
      if (error) return
      failedAtStart.delete(id)
      updatedInPage.add(id)
    },
    reloadForNewSprites(oldConfig, newConfig) {
      const isNewSprite = (id: string): boolean =>
        !viteIdsById.has(id) && !isSpriteImport(id, oldConfig) && isSpriteImport(id, newConfig)
      for (const { moduleGraph, hot } of environments) {
        const ids = [...moduleGraph.idToModuleMap.keys()]
        if (!ids.some(isNewSprite)) continue
        moduleGraph.invalidateAll()
        hot.send({ type: 'full-reload' })
      }
    },
  }
}

function isBrowser({ config }: DevEnvironment): boolean {
  return config.consumer === 'client'
}
