/** Who wrote the text. An order is normal from a `user`, and suspect in a `tool` result or a document. */
export type ScreenChannel = "user" | "tool";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** `original.slice(start, end)` is the text that raised the flag. */
export interface ScreenFlag extends Span {
  readonly rule: string;
}

/** In order of position, with overlapping flags of one rule joined. */
export function mergeFlags(flags: readonly ScreenFlag[]): ScreenFlag[] {
  const merged: ScreenFlag[] = [];
  if (flags.length === 0) return merged;
  const latest = new Map<string, { rule: string; start: number; end: number }>();
  for (const { rule, start, end } of flags.toSorted((a, b) => a.start - b.start)) {
    const previous = latest.get(rule);
    if (previous && start <= previous.end) {
      previous.end = Math.max(previous.end, end);
    } else {
      const flag = { rule, start, end };
      latest.set(rule, flag);
      merged.push(flag);
    }
  }
  return merged;
}
