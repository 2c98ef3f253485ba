import { quoteUrl } from "./code-span.js";
import { decodeMarkdown } from "./decode-markdown.js";
import { escapeText } from "./escape-text.js";
import type { LinkRules } from "./link-rules.js";
import type { Paragraph } from "./paragraph.js";

const WORD = /[\w\-.~:/?#@!$&'()+,;=%\\]+/g;
const LINK_SIGN = /:\/\/|(?<![a-z0-9])www\.|[\w.+-]@[\w-]+\.[a-z0-9]/i;
const CLOSING_PUNCTUATION = ".,;:!?'_~)";
// Every renderer links the whole of such a URL or address, and never just a part of it.
const SIMPLE_LINK =
  /^(?:https?:\/\/[a-z0-9.-]+(?::\d+)?(?:\/(?:[\w/=&?#%+-]|\.(?=\w))*)?|[a-z0-9][a-z0-9.+-]*@[a-z0-9.-]+)(?<=[a-z0-9/])$/i;

/** Whether a link at `end` is followed by nothing that a renderer could take for more of its URL. */
export function endsCleanly(segment: string, end: number): boolean {
  return /^[.,]?(?:[ \n]|$)/.test(segment.slice(end, end + 2));
}

/** Sanitises the plain text of `segment` from `start` to `end`. Returns the pieces in order. */
export function sanitizeBareLinks(
  segment: string,
  { start, end }: { start: number; end: number },
  paragraph: Paragraph,
  links: LinkRules,
): string[] {
  const pieces: string[] = [];
  let done = start;
  // `&lt;` and `&gt;` end a word, as the brackets that they show would.
  for (const word of segment
    .slice(start, end)
    .replace(/&[lg]t;/g, "    ")
    .matchAll(WORD)) {
    if (!LINK_SIGN.test(decodeMarkdown(word[0]))) continue;
    const { offset, link } = trimPunctuation(word[0]);
    const linkStart = start + word.index + offset;
    pieces.push(escapeText(segment.slice(done, linkStart), paragraph));
    done = linkStart + link.length;

    const url = toUrl(link);
    const standsAlone = (linkStart === 0 || segment[linkStart - 1] === " ") && endsCleanly(segment, done);
    if (paragraph.maySplit(link) || !links.allows(url)) pieces.push(quoteUrl(link, paragraph));
    else if (link.startsWith("www.")) pieces.push(`[${escapeText(link, paragraph)}](<${url}>)`);
    else pieces.push(standsAlone && isSimple(link) ? link : `<${link}>`);
    paragraph.noteEmphasis(link);
  }
  pieces.push(escapeText(segment.slice(done, end), paragraph));
  return pieces;
}

export function isSimple(link: string): boolean {
  return link.length <= 2000 && SIMPLE_LINK.test(link);
}

/** The URL that a renderer gives to a bare link or an autolink. */
export function toUrl(link: string): string {
  if (link.startsWith("www.")) return `http://${link}`;
  return link.includes(":") ? link : `mailto:${link}`;
}

function trimPunctuation(word: string): { offset: number; link: string } {
  const offset = Math.max(0, word.search(/[a-z0-9&\\]/i));
  const opensParenthesis = word.includes("(", offset);
  let end = word.length;
  while (end > offset && CLOSING_PUNCTUATION.includes(word.charAt(end - 1))) {
    if (opensParenthesis && word[end - 1] === ")") break;
    end--;
  }
  const link = word.slice(offset, end);
  return LINK_SIGN.test(decodeMarkdown(link)) ? { offset, link } : { offset: 0, link: word };
}
