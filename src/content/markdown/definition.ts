import { toReference } from "./decode-markdown.js";
import { readDestination, TITLE, writeDestination } from "./inline-link.js";
import type { LinkRules } from "./link-rules.js";
import type { Paragraph } from "./paragraph.js";
import { sanitizeInline } from "./sanitize-inline.js";

const DEFINITION = new RegExp(String.raw`^(\[[\p{L}\p{N}][\p{L}\p{N} _-]{0,99}\]:) *(\S+)(?: +(${TITLE}))? *$`, "u");
const FOOTNOTE = /^(\[\^[\w-]{1,99}\]): (.*)$/s;
// A second word that cannot begin a title, so a renderer without footnotes reads no definition either.
const TWO_WORDS = /^\**[\p{L}\p{N}][^ \t]* +[\p{L}\p{N}`*]/u;

/** Keeps a line that defines a reference to an allowed URL, or a footnote. Returns undefined for any other line. */
export function sanitizeDefinition(line: string, paragraph: Paragraph, links: LinkRules): string | undefined {
  const [, note, text = ""] = FOOTNOTE.exec(line) ?? [];
  if (note !== undefined) {
    const safe = sanitizeInline(text, paragraph, links);
    return `${note}${TWO_WORDS.test(safe) ? ":" : toReference(":")} ${safe}`;
  }

  const [, label, destination = "", title] = DEFINITION.exec(line) ?? [];
  const url = readDestination(destination);
  if (label === undefined || paragraph.maySplit(url) || !links.allows(url)) return undefined;
  paragraph.noteEmphasis(line);
  return `${label} ${writeDestination({ url, title, standsAlone: true })}`;
}
