/** Something that is no longer as the record pins it. */
export interface Change {
  /** What a person would call it, such as prompt or tool server. */
  readonly part: string;
  readonly detail: string;
}

export interface Findings {
  readonly changes: readonly Change[];
  /** What could not be checked, each with the reason. */
  readonly unchecked: readonly string[];
}

/** Compares two sets of digests by name, and says how each that differs does. */
export function differences(
  pinned: ReadonlyMap<string, string>,
  now: ReadonlyMap<string, string>,
): [name: string, how: "changed" | "was added" | "was removed"][] {
  return [...new Set([...pinned.keys(), ...now.keys()])]
    .filter((name) => pinned.get(name) !== now.get(name))
    .map((name) => [name, !pinned.has(name) ? "was added" : now.has(name) ? "changed" : "was removed"]);
}
