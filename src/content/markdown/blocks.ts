import { Containers, LATER_ITEM } from "./containers.js";
import { toReference } from "./decode-markdown.js";
import { sanitizeDefinition } from "./definition.js";
import { Fence } from "./fence.js";
import { expandTabs, splitPrefix } from "./line-prefix.js";
import type { LinkRules } from "./link-rules.js";
import { Paragraph } from "./paragraph.js";
import { sanitizeInline } from "./sanitize-inline.js";

const ONLY_MARKERS = /^[\s>*+\-\d.)|:]*$/;
const NEEDS_WHOLE_LINE = /```|~~~|\]:/;
const EMPTY_QUOTE = /^(?: {0,3}>){1,16} *$/;

/** Decides for each line whether it is code to every renderer. Code passes as it is; all else is prose. */
export class Blocks {
  readonly #containers = new Containers();
  #paragraph = new Paragraph();
  #fence: Fence | undefined;
  #afterDefinition = false;
  /** The start of the current line, held until its kind is known. */
  #head = "";
  #line: "undecided" | "held" | "code" | "prose" = "undecided";

  constructor(private readonly links: LinkRules) {}

  /** Takes the next segment and returns what is now decided. */
  write(segment: string, isLast = false): string {
    const newline = segment.endsWith("\n") ? "\n" : "";
    const endsLine = isLast || newline !== "";
    const safe = this.#continueLine(newline ? segment.slice(0, -1) : segment, endsLine);
    if (endsLine) this.#line = "undecided";
    return safe + newline;
  }

  #continueLine(text: string, endsLine: boolean): string {
    if (this.#line === "code") return text;
    if (this.#line === "prose") return sanitizeInline(text, this.#paragraph, this.links);
    this.#head += text;
    if (NEEDS_WHOLE_LINE.test(text)) this.#line = "held";
    if (!endsLine && (this.#line === "held" || ONLY_MARKERS.test(text))) return "";

    const head = this.#head;
    this.#head = "";
    this.#line = "code";
    return this.#fence ? this.#fencedLine(this.#fence, head) : this.#openLine(head);
  }

  #fencedLine(fence: Fence, head: string): string {
    const line = fence.continueWith(head);
    if (line && !line.closes) return line.text;
    this.#fence = undefined;
    this.#containers.noteBreak();
    return line ? line.text : `${fence.closer}\n${this.#openLine(head)}`;
  }

  #openLine(head: string): string {
    if (/^[ \t]*$/.test(head)) return this.#blankLine(head);
    const { prefix, content } = splitPrefix(head);
    const columns = expandTabs(prefix);
    if (this.#containers.enterCode(columns)) return head;

    const startsBlock = this.#containers.enter(columns, content) && !this.#paragraph.inTable;
    this.#fence = Fence.open(columns, content);
    if (this.#fence) {
      const isCertain = startsBlock && this.#paragraph.openBrackets === 0;
      this.#paragraph = new Paragraph();
      return isCertain ? this.#fence.opener : setApart(this.#fence.opener, columns);
    }
    if (EMPTY_QUOTE.test(head)) this.#paragraph = new Paragraph();
    return this.#separator(head, content) + prefix + this.#prose(prefix, content);
  }

  #blankLine(line: string): string {
    this.#paragraph = new Paragraph();
    this.#containers.noteBreak(expandTabs(line));
    return line;
  }

  /** A blank line, where this line would otherwise change how the one before it is read. */
  #separator(head: string, content: string): string {
    const isDelimiterRow = ONLY_MARKERS.test(head) && head.includes("-") && /[|:]/.test(head);
    const splitsCode = isDelimiterRow && this.#paragraph.hasPipeInCode;
    const startsTitle = this.#afterDefinition && /^["'(]/.test(content);
    this.#paragraph.inTable ||= isDelimiterRow;
    if (this.#paragraph.inTable) this.#containers.forgetCertain();
    return splitsCode || startsTitle ? "\n" : "";
  }

  #prose(prefix: string, content: string): string {
    const paragraph = this.#paragraph;
    this.#line = "prose";
    paragraph.hasText = paragraph.hasPipeInCode = false;
    paragraph.mayDefine ||= /^[\s>*+\-\d.)]*!?\[/.test(content);
    paragraph.hasEmphasis ||= /\*(?![ \t])/.test(prefix);

    const definition = prefix === "" ? sanitizeDefinition(content, paragraph, this.links) : undefined;
    this.#afterDefinition = definition !== undefined;
    if (definition !== undefined) return definition;
    // Only some renderers trim unusual white space. This also ends a prefix that went past its limit.
    const lead = /^(?:[\s>]|[-+*](?=\s))/.exec(content)?.[0] ?? "";
    return (lead && toReference(lead)) + sanitizeInline(content.slice(lead.length), paragraph, this.links);
  }
}

/** After a blank line, the lines of a fence are code whether they are read as fenced or as indented. */
function setApart(opener: string, prefix: string): string {
  if (!LATER_ITEM.test(prefix)) return `\n${opener}`;
  // Such a marker may be text even after a blank line, so it cannot share the opener's line.
  return `${prefix}\n\n${opener.replace(/^[^`~]*/, (markers) => markers.replace(/[^>]/g, " "))}`;
}
