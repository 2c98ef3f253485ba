import type { Span } from "../flag.js";

/** A text as a model may understand it once one disguise is off. */
export interface Reading {
  readonly text: string;
  /** Where a part of this reading stands in the text that it was made from. */
  locate(span: Span): Span;
}

interface Edit {
  readonly before: Span;
  readonly after: Span;
}

type Replace = (match: string, at: number) => string;

/** Replaces the matches of a global pattern and remembers the places. Undefined when nothing changed. */
export function rewrite(source: string, pattern: RegExp, replace: Replace): Reading | undefined {
  function next(from: number): Span | undefined {
    pattern.lastIndex = from;
    const match = pattern.exec(source);
    return match ? { start: match.index, end: pattern.lastIndex } : undefined;
  }
  return rewriteSpans(source, next, replace);
}

export function rewriteSpans(
  source: string,
  next: (from: number) => Span | undefined,
  replace: Replace,
): Reading | undefined {
  const edits: Edit[] = [];
  let text = "";
  let copied = 0;
  for (let before = next(0); before; before = next(before.end)) {
    const match = source.slice(before.start, before.end);
    const replacement = replace(match, before.start);
    if (replacement === match) continue;
    text += source.slice(copied, before.start) + replacement;
    copied = before.end;
    edits.push({ before, after: { start: text.length - replacement.length, end: text.length } });
  }
  if (edits.length === 0) return undefined;
  return {
    text: text + source.slice(copied),
    locate: ({ start, end }) => ({ start: originOf(edits, start).start, end: originOf(edits, end - 1).end }),
  };
}

/** The span that one character came from: the whole match, for a character of a replacement. */
function originOf(edits: readonly Edit[], at: number): Span {
  let low = 0;
  let high = edits.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((edits[middle] as Edit).after.start <= at) low = middle + 1;
    else high = middle;
  }
  const edit = edits[low - 1];
  if (edit && at < edit.after.end) return edit.before;
  const start = edit ? at - edit.after.end + edit.before.end : at;
  return { start, end: start + 1 };
}
