import { splitPrefix } from "./line-prefix.js";

/** The backticks that opened the code span in which the text ends, if it does. */
export function openBackticks(text: string): string | undefined {
  if (!text.includes("`")) return undefined;
  let open: string | undefined;
  for (const [, backslashes = "", backticks = ""] of text.matchAll(/(\\?)(`+)/g)) {
    if (open === undefined) open = backticks.slice(backslashes.length) || undefined;
    else if (backticks === open) open = undefined;
  }
  return open;
}

/**
 * Joins a code span that was wrapped onto the next line. Only a span within one line is trusted to be code, and a
 * renderer shows the line break as a space anyway. Returns undefined when the next line does not finish the span.
 */
export function joinWrappedCode(start: string, nextLine: string): string | undefined {
  const { prefix, content } = splitPrefix(nextLine);
  if (/[^\s>]/.test(prefix) || /^(?:#|```|~~~)/.test(content)) return undefined;
  const opener = openBackticks(start);
  return content.match(/`+/g)?.some((run) => run === opener) ? `${start} ${content}` : undefined;
}
