const MAX_RUN = 16

/** VUEngine's RLE, padded to whole words. `charsOf` in the runtime has the layout. */
export function writeRuns(bytes: Uint8Array): Uint8Array {
  const nibble = (at: number): number => (bytes[(at >> 1) ^ 3] >> (at & 1 ? 0 : 4)) & 15
  const runs = new Uint8Array(bytes.length * 2)
  let length = 0
  for (let at = 0; at < runs.length;) {
    const [start, value] = [at, nibble(at++)]
    while (at < runs.length && at - start < MAX_RUN && nibble(at) === value) at++
    runs[length++ ^ 3] = ((at - start - 1) << 4) | value
  }
  return runs.subarray(0, Math.ceil(length / 4) * 4)
}
