/** Every refusal, at build time and at run time. The message names the file, the cause and the way out. */
export class SpriteError extends Error {
  override name = 'SpriteError'
}
