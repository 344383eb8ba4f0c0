import { commonFormats } from '../../export/common.ts'
import type { Formats } from '../../export/format.ts'
import type { BbcSprite } from '../../runtime/bbc/sprite.ts'

export default { ...commonFormats } satisfies Formats<BbcSprite>
