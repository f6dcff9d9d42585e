/** Keeps what was made most recently. A hit changes nothing: reordering a Map at every frame piles up garbage. */
export function cached<Key, Value>(cache: Map<Key, Value>, key: Key, limit: number, make: () => Value): Value {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const value = make();
  cache.set(key, value);
  if (cache.size > limit) cache.delete(cache.keys().next().value as Key);
  return value;
}
