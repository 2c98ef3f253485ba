/** A view of an object with some members replaced. The others still run on the object, so its private fields work. */
export function override<Target extends object>(target: Target, replaced: Partial<Target>): Target {
  return new Proxy(target, {
    get(_, key) {
      const value = replaced[key as keyof Target] ?? target[key as keyof Target];
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
}
