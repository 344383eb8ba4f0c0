/** Little-endian fields, for the writers of test files. */
export const u8 = (...values) => Buffer.from(values)
export const u16 = (...values) => Buffer.from(Uint16Array.from(values).buffer)
export const u32 = (...values) => Buffer.from(Uint32Array.from(values).buffer)
export const zeros = (count) => Buffer.alloc(count)
export const join = (...parts) => Buffer.concat(parts.flat())
