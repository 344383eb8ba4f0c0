import { readPicture } from '../../src/image/index.ts'

/** The picture in these bytes, without a disk. With no name, the content alone decides the format. */
export function pictureOf(bytes, name = 'art', { warn = () => {}, ...options } = {}) {
  return readPicture(name, options, { files: { read: () => Buffer.from(bytes) }, warn })
}
