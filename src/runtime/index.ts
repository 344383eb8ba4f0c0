export { animate } from './animate.ts'
export { SpriteError } from './error.ts'
export { present } from './present.ts'
export type { DrawOptions, Op, Screen } from './screen.ts'
export type {
  Animation,
  AnimationName,
  Cost,
  Encoding,
  Frame,
  FrameName,
  FrameRef,
  Point,
  Shape,
  Sprite,
} from './sprite.ts'
export { onUpdate } from './update.ts'
