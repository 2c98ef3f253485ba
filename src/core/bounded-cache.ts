/** Remembers `compute` by key. It starts afresh when full, so keys from outside cannot grow it without end. */
export function boundedCache<Value>(size: number, compute: (key: string) => Value): (key: string) => Value {
  const cache = new Map<string, Value>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as Value;
    if (cache.size >= size) cache.clear();
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}
