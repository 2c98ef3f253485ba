import { sanitizeBareLinks, toUrl } from "./bare-links.js";
import { codeSpan, quoteUrl, WORD_JOINER } from "./code-span.js";
import { toReference } from "./decode-markdown.js";
import { escapeText } from "./escape-text.js";
import { type InlineLink, readInlineLink, writeDestination } from "./inline-link.js";
import { type LinkRules, NO_LINKS } from "./link-rules.js";
import type { Paragraph } from "./paragraph.js";

const PLAIN_WORD = /^[\p{L}\p{N}'(),:;?-]*\.?[ \n]?$/u;
const SYNTAX = /\\[\\`<![]|\\?\][(:]?|`+|!?\[|</g;
const AUTOLINK = /<([a-z][a-z0-9+.-]{1,31}:[^\s<>]*|[\w.+-]+@[\w.-]+)>/iy;
// No attributes, so nothing to load; and none of these opens an HTML block unless it is alone on its line.
const HARMLESS_TAG = /<\/?(?:br|b|i|u|s|em|strong|sub|sup|mark|kbd|small|del|ins) ?\/?>/iy;
const COMPARISON = /<[-=\d$%.,]{0,20}(?:[ \n]|$)/y;
// What keeps two safe pieces from forming a longer backtick run or an image. Older marked reads "~`" as plain text.
const SEAMS: Readonly<Record<string, string>> = { "``": " ", "![": " ", "~`": WORD_JOINER };

/** Sanitises one segment of prose. What is not positively recognised as harmless is escaped. */
export function sanitizeInline(segment: string, paragraph: Paragraph, links: LinkRules): string {
  const safe =
    PLAIN_WORD.test(segment) && !/www\./i.test(segment) ? segment : new Inline(segment, paragraph, links).sanitize();
  paragraph.hasText ||= /[\p{L}|]/u.test(segment);
  return safe;
}

class Inline {
  readonly #pieces: string[] = [];
  #lastBacktickRuns: Map<number, number> | undefined;
  #position = 0;

  constructor(
    private readonly text: string,
    private readonly paragraph: Paragraph,
    private readonly links: LinkRules,
    /** The text is the label of a live link, which may hold no link or bracket of its own. */
    private readonly inLabel = false,
  ) {}

  sanitize(): string {
    while (this.#position < this.text.length) {
      const syntax = this.#match(SYNTAX);
      this.#plainText(syntax?.index ?? this.text.length);
      if (syntax) this.#syntax(syntax[0]);
    }
    return this.#pieces.join("");
  }

  #plainText(end: number): void {
    const start = this.#position;
    if (start === end) return;
    if (this.inLabel) this.#write(escapeText(this.text.slice(start, end), this.paragraph).replace(/\\?\|/g, "&#124;"));
    else
      for (const piece of sanitizeBareLinks(this.text, { start, end }, this.paragraph, this.links)) this.#write(piece);
    this.#position = end;
  }

  #syntax(syntax: string): void {
    if (syntax.startsWith("`")) this.#backticks(syntax);
    else if (syntax === "<") this.#angleBracket();
    else if (syntax === "[" || syntax === "![") this.#openingBracket(syntax);
    else if (syntax.includes("]")) this.#closingBracket(syntax);
    else this.#replace(syntax, /[`<]/.test(syntax) ? toReference(syntax.charAt(1)) : syntax);
  }

  #backticks(run: string): void {
    const start = this.#position + run.length;
    this.#lastBacktickRuns ??= new Map(
      Array.from(this.text.matchAll(/`+/g), (found) => [found[0].length, found.index]),
    );
    if ((this.#lastBacktickRuns.get(run.length) ?? -1) < start) {
      this.#replace(run, toReference("`").repeat(run.length));
      return;
    }
    const runs = /`+/g;
    runs.lastIndex = start;
    let closer = runs.exec(this.text);
    while (closer && closer[0] !== run) closer = runs.exec(this.text);
    const code = this.text.slice(start, closer?.index);
    this.#replace(run + code + run, codeSpan(run, code, this.paragraph));
  }

  #angleBracket(): void {
    const autolink = this.#match(AUTOLINK);
    const tag = this.#match(HARMLESS_TAG)?.[0];
    if (autolink) {
      const [source, link = ""] = autolink;
      const isLive = this.#mayLink(toUrl(link)) && !this.inLabel;
      this.#replace(source, isLive ? source : quoteUrl(link, this.paragraph));
    } else if (tag && !this.#mayBeAlone(tag)) {
      this.#replace(tag, tag);
    } else if (!this.inLabel && this.#match(COMPARISON)) {
      this.paragraph.hasOddCode ||= this.text[this.#position + 1] !== " ";
      this.#replace("<", "<");
    } else {
      this.#replace("<", toReference("<"));
    }
  }

  #mayBeAlone(tag: string): boolean {
    const isFollowed = /\S/.test(this.text.charAt(this.#position + tag.length));
    return !(isFollowed || this.paragraph.hasText || /[\p{L}\]]$/u.test(this.#pieces.at(-1)?.slice(-1) ?? ""));
  }

  #openingBracket(syntax: string): void {
    const link = readInlineLink(this.text, this.#position);
    if (link) this.#replace(link.source, this.#liveLink(link) ?? this.#blockedLink(link));
    else if (syntax === "![") this.#replace("!", toReference("!"));
    else if (this.inLabel) this.#replace("[", toReference("["));
    else {
      this.paragraph.openBrackets++;
      this.#replace("[", "[");
    }
  }

  #closingBracket(syntax: string): void {
    const follower = syntax.slice(syntax.indexOf("]") + 1);
    const bracket = syntax.slice(0, syntax.length - follower.length);
    if (bracket === "]" && !this.inLabel && this.paragraph.openBrackets > 0) this.paragraph.openBrackets--;
    this.#replace(bracket, this.inLabel ? toReference("]") : bracket);
    if (follower === "(" || (follower === ":" && this.paragraph.mayDefine))
      this.#replace(follower, toReference(follower));
  }

  #liveLink(link: InlineLink): string | undefined {
    const loads = link.isImage && this.links.loadImages && /^http/i.test(link.url);
    const mayCutCell = link.label.includes("`") && link.label.includes("|");
    if ((this.inLabel && !loads) || mayCutCell || !this.#mayLink(link.url)) return undefined;
    this.paragraph.openBrackets++;
    const label = new Inline(link.label, this.paragraph, this.links, true).sanitize();
    this.paragraph.openBrackets--;
    if (this.paragraph.maySplit(link.url)) return undefined;
    // `[a][label](url)` and `[^label](url)` would be read as a reference or a footnote, followed by text.
    const gap = this.#pieces.at(-1)?.endsWith("]") ? " " : "";
    return `${gap}${loads ? "!" : ""}[${label.replace(/^\^/, toReference)}](${writeDestination(link)})`;
  }

  #blockedLink({ label, url, title }: InlineLink): string {
    if (label === url && url !== "" && !title) return quoteUrl(url, this.paragraph);
    const inert = (text: string): string => new Inline(text, this.paragraph, NO_LINKS, this.inLabel).sanitize();
    const text = inert(label);
    // Without brackets, the label could join the word before it, or begin a block.
    const startsWord = /(?:^|[ *("])$/.test(this.#pieces.at(-1)?.slice(-1) ?? "") && /^\**`?\p{L}/u.test(text);
    const shown = startsWord ? text : toReference("[") + text + toReference("]");
    // Nothing is dropped: a gap could close over the two halves of a secret.
    const destination = url === "" ? "" : quoteUrl(url, this.paragraph);
    return `${shown} (${destination}${title ? ` ${inert(title)}` : ""})`;
  }

  #mayLink(url: string): boolean {
    return !this.paragraph.maySplit(url) && this.links.allows(url);
  }

  #match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#position;
    return pattern.exec(this.text);
  }

  #replace(source: string, safe: string): void {
    this.#position += source.length;
    this.#write(safe);
  }

  #write(piece: string): void {
    if (piece === "") return;
    const seam = (this.#pieces.at(-1)?.slice(-1) ?? "") + piece.charAt(0);
    this.#pieces.push((SEAMS[seam] ?? "") + piece);
  }
}
