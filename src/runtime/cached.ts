interface AnyMap<Key, Value> {
  get(key: Key): Value | undefined
  set(key: Key, value: Value): unknown
}

/** What a Map or a WeakMap has for this key. It is made on first use. */
export function cached<Key, Value>(cache: AnyMap<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  let value = cache.get(key)
  if (value === undefined) {
    value = make()
    cache.set(key, value)
  }
  return value
}
