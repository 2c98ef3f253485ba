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

/** Replaces the matches of a global pattern and remembers the places. Undefined when nothing changed. */
export function rewrite(
  source: string,
  pattern: RegExp,
  replace: (match: string, at: number) => string,
): Reading | undefined {
  const edits: Edit[] = [];
  let text = "";
  let copied = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
    const replacement = replace(match[0], match.index);
    if (replacement === match[0]) continue;
    const start = text.length + match.index - copied;
    text += source.slice(copied, match.index) + replacement;
    copied = match.index + match[0].length;
    edits.push({ before: { start: match.index, end: copied }, after: { start, end: text.length } });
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
