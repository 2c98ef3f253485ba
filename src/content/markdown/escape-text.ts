import { toReference } from "./decode-markdown.js";
import type { Paragraph } from "./paragraph.js";

// What starts a bare link (`//`, `www.`, `@`) or a fence (`~~~`), and white space that only some renderers trim.
const ACTIVE = /(?<=\/)\/(?![ \n])|(?<=www\\?)\.|(?<=[^ \n])@(?![ \n])|(?<=~~)~|[\v\f\u0085\u2028\u2029]/gi;
const ESCAPED_OR_ACTIVE = new RegExp(String.raw`\\[/~]|\\?(?:${ACTIVE.source})`, "gi");

// markdown-it before version 15 links `name.tld` with no scheme. Any two letters may be a country.
const TOP_LEVEL =
  "com|net|org|edu|gov|biz|pro|web|xxx|aero|asia|coop|info|museum|name|shop|рф|xn--[a-z0-9-]{1,59}|[a-z]{2}";
const NOT_COUNTRIES = "js|ts|go|rb|cs|kt|db|gz|hs|ex|vb|ok";
const DOMAIN_DOT = new RegExp(
  String.raw`(?<=[^ \n\\.])\.(?!(?:${NOT_COUNTRIES})\b)(?=(?:${TOP_LEVEL})(?![a-z0-9]))`,
  "gi",
);

/** Escapes text that holds no brackets, backticks or `<`, so that it reads the same and starts nothing. */
export function escapeText(text: string, paragraph: Paragraph): string {
  paragraph.noteEmphasis(text);
  paragraph.hasQuotes ||= text.includes('"');
  return text
    .replace(ESCAPED_OR_ACTIVE, (found) => toReference(found.slice(-1)))
    .replace(DOMAIN_DOT, paragraph.hasQuotes ? toReference(".") : "\\.");
}
