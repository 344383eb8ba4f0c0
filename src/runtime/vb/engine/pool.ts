/** What several components may hold at once. */
export interface Lease<T> {
  value: T
  release: () => void
}

export type Pool<T> = (owner: object, key: unknown, make: () => T, drop?: (value: T) => void) => Lease<T>

/** Each owner has its own values, by key. A value is made for its first user and dropped after its last. */
export function createPool<T>(): Pool<T> {
  const owners = new WeakMap<object, Map<unknown, { value: T; users: number }>>()
  return (owner, key, make, drop) => {
    const entries = owners.get(owner) ?? new Map<unknown, { value: T; users: number }>()
    const entry = entries.get(key) ?? { value: make(), users: 0 }
    owners.set(owner, entries.set(key, entry))
    entry.users++
    return {
      value: entry.value,
      release() {
        if (--entry.users > 0) return
        entries.delete(key)
        drop?.(entry.value)
      },
    }
  }
}

/** Gives the `release` of all that `take` passes to `keep`. If `take` throws, it has been called already. */
export function takeAll<T>(take: (keep: <V>(lease: Lease<V>) => V) => T): Lease<T> {
  const leases: Lease<unknown>[] = []
  const release = (): void => leases.splice(0).forEach((lease) => lease.release())
  try {
    return { value: take((lease) => (leases.push(lease), lease.value)), release }
  } catch (error) {
    release()
    throw error
  }
}
