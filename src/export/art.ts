/** Tells source art from what an export may replace. */

/**
 * The empty chunk `rsPR`, which follows the header of every exported PNG. By the case of its letters it is
 * private and unsafe to copy, so an editor that changes the picture drops it, and the file becomes art.
 */
export const EXPORT_MARK = Buffer.from('0000000072735052891b0c8e', 'hex')
/** The signature and the IHDR chunk. */
export const PNG_HEADER_BYTES = 33

const ART_EXTENSION = /\.(a?png|ase|aseprite|bmp|gif|gpl|jpe?g|kra|lbm|pcx|psd|tga|tiff?|webp|xcf)$/i

export function isArt(path: string, contents: Buffer): boolean {
  if (contents.subarray(PNG_HEADER_BYTES, PNG_HEADER_BYTES + EXPORT_MARK.length).equals(EXPORT_MARK))
    return false
  // A sheet's JSON has `frames` and `meta`. In an export, `meta` can only be an animation.
  if (/\.json$/i.test(path))
    return /"meta"\s*:\s*\{(?!\s*"frames")/.test(contents.toString()) && contents.includes('"frames"')
  return contents.length > 0 && ART_EXTENSION.test(path)
}
