import { decodeHTMLStrict } from "entities/decode";

/** A backslash escape or a character reference. */
export const MARKDOWN_ESCAPE = /\\[!-/:-@[-`{-~]|&#?[a-zA-Z0-9]{1,32};/g;

/** The characters that a reader sees in place of escapes and character references. */
export function decodeMarkdown(text: string): string {
  return text.replace(MARKDOWN_ESCAPE, (found) => (found.startsWith("\\") ? found.slice(1) : decodeHTMLStrict(found)));
}

/** A character reference shows the character but has no meaning as syntax, in any renderer or context. */
export function toReference(character: string): string {
  return character === "<" ? "&lt;" : `&#${character.codePointAt(0)};`;
}
