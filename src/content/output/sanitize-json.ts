import { type MarkdownOptions, sanitizeMarkdown } from "../markdown/index.js";

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
// A name, a file or an address by itself is data, which escapes would spoil.
const SINGLE_VALUE = /^(?!www\.)[\w.+@-]*$/i;
const MARKDOWN_SYNTAX = /[<[`@]|(?<=\/)\/|\.(?=\p{L})|(?<=www)\./giu;

/** Sanitises every string of valid JSON, and spells the result so that the JSON itself is inert as Markdown too. */
export function sanitizeJson(json: string, options: MarkdownOptions): string {
  return json.replace(STRING, (literal) => {
    const value: string = JSON.parse(literal);
    const safe = SINGLE_VALUE.test(value) ? value : sanitizeMarkdown(value, options);
    return JSON.stringify(safe).replace(
      MARKDOWN_SYNTAX,
      (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  });
}
