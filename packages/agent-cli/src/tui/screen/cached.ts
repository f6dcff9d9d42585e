/** Keeps what was used most recently. */
export function cached<Key, Value>(cache: Map<Key, Value>, key: Key, limit: number, make: () => Value): Value {
  const value = cache.get(key) ?? make();
  cache.delete(key);
  cache.set(key, value);
  if (cache.size > limit) cache.delete(cache.keys().next().value as Key);
  return value;
}
