import { packedCodec } from '../packed/codec.ts'
import { readRaw } from '../packed/raw.ts'
import { readRuns } from '../packed/rle.ts'
import { PLANES } from './video.ts'

export const raw = /* @__PURE__ */ packedCodec(PLANES, readRaw)
export const rle = /* @__PURE__ */ packedCodec(PLANES, readRuns)
