/** What generated modules call. Each machine's codecs.ts passes it on, since every import costs a bundler time. */
import type { Codec, Sprite } from './sprite.ts'

export function createSprite<T extends Sprite>(codec: Codec, fields: Omit<T, 'codec'>): T {
  // Configurable, because a hot update may bring another encoding.
  return Object.defineProperty(fields, 'codec', { value: codec, configurable: true }) as T
}

export function fromHex(hex: string): Uint8Array {
  const bytes = new Uint8Array(hex.length / 2)
  for (let i = 0; i < hex.length; i++) {
    const code = hex.charCodeAt(i)
    bytes[i >> 1] = (bytes[i >> 1] << 4) | ((code & 15) + 9 * (code >> 6))
  }
  return bytes
}
