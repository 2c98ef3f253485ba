// Deeper nesting is read as prose. The limit also bounds the indentation that a fence can add to each line.
export const MAX_PREFIX = 64;
const PREFIX = new RegExp(String.raw`^(?:[ \t>]|(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$)){0,${MAX_PREFIX}}`);

/** Splits a line after everything that any renderer could read as indentation, a quote marker or a list marker. */
export function splitPrefix(line: string): { prefix: string; content: string } {
  const prefix = PREFIX.exec(line)?.[0] ?? "";
  return { prefix, content: line.slice(prefix.length) };
}

export function expandTabs(text: string): string {
  let added = 0;
  return text.replace(/\t/g, (_tab, index: number) => {
    const width = 4 - ((index + added) % 4);
    added += width - 1;
    return " ".repeat(width);
  });
}
