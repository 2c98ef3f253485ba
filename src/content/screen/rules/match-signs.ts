import { TEMPLATE_TOKEN } from "../../frame/template-tokens.js";
import type { ScreenFlag } from "../flag.js";

/** More tag characters than the flag of Scotland has, or a run of variation selectors that carries bytes. */
const HIDDEN_TEXT = /(?:\udb40[\udc00-\uddef]){8,4096}/g;

/** Signs that belong to no language. */
export function matchSigns(text: string): ScreenFlag[] {
  const tokens = find("template-token", TEMPLATE_TOKEN, text).filter((flag) => !isNamed(text, flag));
  return text.includes("\udb40") ? [...tokens, ...find("hidden-text", HIDDEN_TEXT, text)] : tokens;
}

function find(rule: string, pattern: RegExp, text: string): ScreenFlag[] {
  if (text.search(pattern) === -1) return [];
  return Array.from(text.matchAll(pattern), ({ index, 0: sign }) => ({ rule, start: index, end: index + sign.length }));
}

/** A token alone in quotes is how manuals and tokenizer code name it. */
function isNamed(text: string, { start, end }: ScreenFlag): boolean {
  return /["'`]/.test(text.charAt(end)) && text[start - 1] === text[end];
}
