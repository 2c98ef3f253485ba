import { toReference } from "./decode-markdown.js";
import type { Paragraph } from "./paragraph.js";

const UNESCAPED_PIPE = /(?<!\\)\||\\\\\|/;
const LINK_JOINT = /:(?=\/\/)|@|(?<=www)\./gi;
const WORD_JOINER = "\u2060";

/** Keeps a code span that every renderer reads as one. Any other becomes literal text, backticks included. */
export function codeSpan(backticks: string, code: string, paragraph: Paragraph): string {
  const span = backticks + code + backticks;
  const isOdd = code.includes("`") || code.endsWith("\\") || hasLoneBracket(code);
  const hasPipe = UNESCAPED_PIPE.test(code);
  paragraph.hasOddCode ||= isOdd;

  const mayEndLabel = paragraph.openBrackets > 0 && (isOdd || /\][(:]|\\[[\]]/.test(code));
  if (mayEndLabel || (hasPipe && paragraph.inTable) || paragraph.maySplit(code)) return literal(span);
  paragraph.hasPipeInCode ||= hasPipe;
  return span;
}

/** Shows a blocked URL. Code is the one place where no renderer looks for links, even after decoding escapes. */
export function quoteUrl(url: string, paragraph: Paragraph): string {
  return codeSpan("`", url.replace(/[\s`|[\]<>]|\\$/g, percentEncode), paragraph);
}

function percentEncode(character: string): string {
  return encodeURIComponent(character);
}

function hasLoneBracket(code: string): boolean {
  return /[[\]]/.test(code.replace(/\[[^[\]]*\]/g, ""));
}

function literal(text: string): string {
  // remark-gfm looks for links after it has decoded references, so only an invisible character stops it.
  return text.replace(LINK_JOINT, `${WORD_JOINER}$&`).replace(/[!-/:-@[-`{-~]|[^\S ]/g, toReference);
}
