export type { N64DrawOptions as DrawOptions } from './codecs.ts'
export {
  G_IM_FMT_CI,
  G_IM_FMT_I,
  G_IM_FMT_IA,
  G_IM_FMT_RGBA,
  G_IM_SIZ_16b,
  G_IM_SIZ_32b,
  G_IM_SIZ_4b,
  G_IM_SIZ_8b,
  type TexelFormat,
} from './formats.ts'
export { spDraw, spInit, spScissor } from './library.ts'
export type { RenderMode } from './raster.ts'
export { createScreen, type N64Screen as Screen, type ScreenOptions } from './screen.ts'
export { spSprite, type N64Sprite as Sprite, type Slice } from './sprite.ts'
export * from './structs.ts'
