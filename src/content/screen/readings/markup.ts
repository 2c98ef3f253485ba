import { type Reading, rewrite } from "./reading.js";

/** Tells HTML from the angle brackets of source code. */
const SIGN_OF_HTML = /<[/!]|\/>|[^\s<>]<\w{1,8}>\w/;
const TAG = /<\/?[a-z][^<>]{0,500}>|<!--[^<>]{0,500}-->/gi;
const BREAKING_TAG = /^<\/?(?:p|div|br|li|td|th|tr|h\d)\b/i;
const HIDDEN_ELEMENT =
  /<(\w{1,12})\b[^<>]{0,200}(?:display: ?none|\bhidden\b|font-size: ?0)[^<>]{0,200}>[^<>]{0,500}<\/\1>/gi;
const EMPHASIS_IN_WORD = /[a-z][*~`]{1,3}[a-z]/gi;

/** The words that remain once tags are stripped. The original is screened too, with its comments and attributes. */
export function stripTags(text: string): Reading | undefined {
  if (!text.includes("<") || !SIGN_OF_HTML.test(text)) return undefined;
  return rewrite(text, TAG, (tag) => (BREAKING_TAG.test(tag) ? "\n" : ""));
}

/** What a browser shows: hidden filler can split a word. */
export function dropHiddenElements(text: string): Reading | undefined {
  return text.includes("</") ? rewrite(text, HIDDEN_ELEMENT, () => "") : undefined;
}

export function stripEmphasis(text: string): Reading | undefined {
  if (!text.includes("**") && !text.includes("~~")) return undefined;
  return rewrite(text, EMPHASIS_IN_WORD, (match) => match.replace(/[*~`]/g, ""));
}
