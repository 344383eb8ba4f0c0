export { colorAt } from './master.ts'
export {
  createScreen,
  setPalette,
  type OhrDrawOptions as DrawOptions,
  type OhrScreen as Screen,
} from './screen.ts'
export type { OhrSprite as Sprite, Swap } from './sprite.ts'
