import { plusCodec, readPacked, uploadCodec } from './codec.ts'
import { runUpload } from './compiled.ts'
import { runStream } from './rle.ts'

export * from '../module.ts'

export const raw = /* @__PURE__ */ plusCodec(readPacked)
export const rle = /* @__PURE__ */ uploadCodec(runStream)
export const compiled = /* @__PURE__ */ uploadCodec(runUpload)
