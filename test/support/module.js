import { moduleText } from '../../src/project/module-text.ts'
import { createSprite, fromBase64, fromLetters } from '../../src/runtime/module.ts'
import { createTileMap } from '../../src/runtime/tile-map.ts'

/** What the module that the plugin generates for a sprite or a level exports. */
export function evaluateModule(asset) {
  const { codec } = asset.tiles ?? asset
  const body = moduleText(asset)
    .replace(/^import .*\n/gm, '')
    .replace('export default', 'return')
  // oxlint-disable-next-line typescript/no-implied-eval -- running the text is the test
  return new Function('codec', 'createSprite', 'fromBase64', 'fromLetters', 'createTileMap', body)(
    codec,
    createSprite,
    fromBase64,
    fromLetters,
    createTileMap,
  )
}
