/** What generated modules call. Each machine's codecs.ts passes it on, since every import costs a bundler time. */
import type { Codec, Sprite } from './sprite.ts'

export { fromLetters } from './letters.ts'

export function createSprite<T extends Sprite>(codec: Codec, fields: Omit<T, 'codec'>): T {
  // Configurable, because a hot update may bring another encoding.
  return Object.defineProperty(fields, 'codec', { value: codec, configurable: true }) as T
}

export function fromBase64(base64: string): Uint8Array {
  const text = atob(base64)
  // `Uint8Array.from` takes many times as long over a large picture.
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at)
  return bytes
}
