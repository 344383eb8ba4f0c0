/** The stages of pngjs that we call. Its package has no `exports` map, and its typings leave these out. */
declare module 'pngjs/lib/*' {
  export interface Layout {
    width: number
    height: number
    /** Bits in a sample. */
    depth: number
    /** Samples in a pixel. */
    bpp: number
    interlace: boolean
  }
  /** filter-parse-sync.js: the rows of every pass, without their filters. */
  export function process(filtered: Buffer, layout: Layout): Buffer
  /** bitmapper.js: four samples a pixel, unscaled. Gray, or an index, is in each of the first three. */
  export function dataToBitMap(rows: Buffer, layout: Layout): Uint8Array | Uint16Array
  /** interlace.js: the Adam7 passes that are not empty. */
  export function getImagePasses(width: number, height: number): { width: number; height: number }[]
}
