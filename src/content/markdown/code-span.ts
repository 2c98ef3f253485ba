import { toReference } from "./decode-markdown.js";
import type { Paragraph } from "./paragraph.js";

const UNESCAPED_PIPE = /(?<!\\)\||\\\\\|/;
const MAY_BE_LIVE = /[<[\]@]|\/\/|[^\s/*]\./;
const LINK_JOINT = /:(?=\/\/)|@|(?<=www)\./gi;
export const WORD_JOINER = "\u2060";

/** Keeps a code span that every renderer reads as one. Any other that could do harm becomes literal text. */
export function codeSpan(backticks: string, code: string, paragraph: Paragraph): string {
  const span = backticks + code + backticks;
  const isOdd = backticks.length > 1 || code.includes("`") || code.endsWith("\\") || hasLoneBracket(code);
  const hasPipe = UNESCAPED_PIPE.test(code);
  paragraph.hasOddCode ||= isOdd;
  paragraph.hasSplitCode ||= paragraph.maySplit(code);

  const mayEndLabel = paragraph.openBrackets > 0 && (isOdd || /\][(:]|\\[[\]]/.test(code));
  const mayBeExposed = paragraph.hasSplitCode && MAY_BE_LIVE.test(code);
  if (mayEndLabel || mayBeExposed || (hasPipe && paragraph.inTable)) return literal(span);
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
