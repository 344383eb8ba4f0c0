import { plusCodec, readPacked, uploadCodec } from './codec.ts'
import { runStream } from './rle.ts'

export const raw = /* @__PURE__ */ plusCodec(readPacked)
export const rle = /* @__PURE__ */ uploadCodec(runStream)
