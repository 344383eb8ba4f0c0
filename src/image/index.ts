import { PNG } from 'pngjs'
import type { Context } from '../context.ts'
import type { CommonOptions } from '../options/common.ts'
import type { Picture } from './picture.ts'

export async function readPicture(
  file: string,
  _options: CommonOptions,
  { files }: Context,
): Promise<Picture> {
  const { width, height, data } = PNG.sync.read(files.read(file))
  return { frames: [{ width, height, pixels: new Uint32Array(new Uint8Array(data).buffer) }] }
}
