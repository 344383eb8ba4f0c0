/** A Map, a WeakMap or a bounded cache. */
export interface Cache<Key, Value> {
  get(key: Key): Value | undefined
  set(key: Key, value: Value): unknown
}

/** The cache's entry for a key, computed first if it has none. */
export function remember<Key, Value>(
  cache: Cache<Key, Value>,
  key: Key,
  compute: () => NoInfer<Value>,
): Value {
  let value = cache.get(key)
  if (value === undefined) {
    value = compute()
    cache.set(key, value)
  }
  return value
}
