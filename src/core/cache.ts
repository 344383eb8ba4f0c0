/** Keeping the results of work, so that it is done once. */
import { LRUCache } from 'lru-cache'
import type { Cache } from '../runtime/remember.ts'
import { isSameBytes } from './bytes.ts'

export { remember, type Cache } from '../runtime/remember.ts'

/** Enough for every file of one kind that a game has, unless they are huge. */
const PARSED_BYTES = 64 * 2 ** 20
const PARSED_FILES = 64

/**
 * A cache that forgets the entries used longest ago, once their sizes add up to more than `capacity`.
 * Unless `sizeOf` is given, each entry counts as one.
 */
export function createCache<Value extends object>(
  capacity: number,
  sizeOf: (value: Value, key: string) => number = () => 1,
): Cache<string, Value> {
  return new LRUCache<string, Value>({
    maxSize: capacity,
    sizeCalculation: (value, key) => Math.max(1, sizeOf(value, key)),
  })
}

/**
 * Parses a file once for all the imports that read it, so none of them may change the result. The bytes are
 * compared, so it is never stale. It outlives a project, because each `convert()` call makes its own.
 */
export function parsingOnce<Parsed>(
  parse: (bytes: Uint8Array) => Parsed,
): (path: string, bytes: Uint8Array) => Parsed {
  // A small file counts as a full share, and a huge one as no more than fits.
  const files = createCache<{ bytes: Uint8Array; parsed: Parsed }>(PARSED_BYTES, ({ bytes }) =>
    Math.min(Math.max(bytes.length, PARSED_BYTES / PARSED_FILES), PARSED_BYTES),
  )
  return (path, bytes) => {
    const known = files.get(path)
    if (known && isSameBytes(known.bytes, bytes)) return known.parsed
    const parsed = parse(bytes)
    files.set(path, { bytes, parsed })
    return parsed
  }
}
