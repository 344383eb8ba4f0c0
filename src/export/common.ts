import { binFormat } from './bin.ts'
import { json } from './json.ts'
import { png } from './png.ts'

/** The formats of every machine, which spreads them into its own. */
export const commonFormats = { bin: binFormat(), json, png }
