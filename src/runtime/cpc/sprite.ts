import type { PackedSprite } from '../packed/sprite.ts'
import type { Shape } from '../sprite.ts'
import type { Mode } from './video.ts'

export interface CpcSprite<S extends Shape = Shape & { mode: Mode }> extends PackedSprite<S> {
  readonly machine: 'cpc'
  /** 4096 needs a Plus. */
  readonly colors: 27 | 4096
}
