import { setSurfaceInks } from '../packed/palette.ts'
import type { Surface } from '../packed/surface.ts'

/** `setPalette` with physical colors, such as a sprite's `inks`, so that they can flash. */
export function setInks({ surface }: { surface: Surface }, inks: readonly number[]): void {
  setSurfaceInks(surface, inks)
}
