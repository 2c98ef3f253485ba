import { Containers, LATER_ITEM } from "./containers.js";
import { toReference } from "./decode-markdown.js";
import { sanitizeDefinition } from "./definition.js";
import { Fence } from "./fence.js";
import { expandTabs, splitPrefix } from "./line-prefix.js";
import type { LinkRules } from "./link-rules.js";
import { Paragraph } from "./paragraph.js";
import { sanitizeInline } from "./sanitize-inline.js";
import { joinWrappedCode, openBackticks } from "./wrapped-code.js";

const ONLY_MARKERS = /^[\s>*+\-\d.)|:]*$/;
const NEEDS_WHOLE_LINE = /```|~~~|\]:/;
const EMPTY_QUOTE = /^(?: {0,3}>){1,16} *$/;

/** Decides for each line whether it is code to every renderer. Code passes as it is; all else is prose. */
export class Blocks {
  readonly #containers: Containers;
  #paragraph = new Paragraph();
  #fence: Fence | undefined;
  #afterDefinition = false;
  /** The start of the current line, held until its kind is known. */
  #head = "";
  #line: "undecided" | "held" | "code" | "prose" = "undecided";
  /** The end of the previous line, held because a code span in it may go on in this one. */
  #wrapped: string | undefined;

  constructor(
    private readonly links: LinkRules,
    followsText: boolean,
  ) {
    this.#containers = new Containers(followsText);
  }

  /** Takes the next segment and returns what is now decided. */
  write(segment: string): string {
    if (!segment.endsWith("\n")) return this.#continueLine(segment, false);
    const safe = this.#continueLine(segment.slice(0, -1), true);
    this.#line = this.#wrapped === undefined ? "undecided" : "held";
    return this.#wrapped === undefined ? `${safe}\n` : safe;
  }

  /** Takes the last segment. A fence that is left open would turn the fences of any later text inside out. */
  end(segment: string, { closeFence }: { closeFence: boolean }): string {
    const isLineEmpty = segment === "" && this.#head === "" && this.#line === "undecided";
    const safe = isLineEmpty ? "" : this.#continueLine(segment, true) + this.#releaseWrapped();
    return this.#fence && closeFence ? `${safe}${isLineEmpty ? "" : "\n"}${this.#fence.closer}` : safe;
  }

  #continueLine(text: string, endsLine: boolean): string {
    if (this.#line === "code") return text;
    if (this.#line === "prose") return this.#inline(text);
    this.#head += text;
    if (NEEDS_WHOLE_LINE.test(text)) this.#line = "held";
    if (!endsLine && (this.#line === "held" || ONLY_MARKERS.test(text))) return "";

    const head = this.#head;
    this.#head = "";
    this.#line = "code";
    if (this.#fence) return this.#fencedLine(this.#fence, head);
    if (this.#wrapped === undefined) return this.#openLine(head);
    const joined = joinWrappedCode(this.#wrapped, head);
    this.#wrapped = joined ?? this.#wrapped;
    return this.#releaseWrapped() + (joined === undefined ? `\n${this.#openLine(head)}` : "");
  }

  #inline(text: string): string {
    const earlier = this.#releaseWrapped();
    if (this.#paragraph.inTable || !openBackticks(text))
      return earlier + sanitizeInline(text, this.#paragraph, this.links);
    this.#wrapped = text;
    return earlier;
  }

  #releaseWrapped(): string {
    const text = this.#wrapped;
    this.#wrapped = undefined;
    return text === undefined ? "" : sanitizeInline(text, this.#paragraph, this.links);
  }

  #fencedLine(fence: Fence, head: string): string {
    const line = fence.continueWith(head);
    if (line && !line.closes) return line.text;
    this.#fence = undefined;
    if (!fence.closer.includes(">")) this.#containers.noteBreak();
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
    if (startsBlock && /[^ >]/.test(columns)) this.#paragraph.startItem();
    if (EMPTY_QUOTE.test(head)) this.#paragraph = new Paragraph();
    // Renderers measure a tab after a marker differently.
    const markers = prefix.trimStart().includes("\t") ? columns : prefix;
    return this.#separator(head, content) + markers + this.#prose(prefix, content);
  }

  #blankLine(line: string): string {
    this.#paragraph = new Paragraph();
    // To older marked, a line with a tab is not blank.
    const spaces = expandTabs(line);
    this.#containers.noteBreak(spaces);
    return spaces;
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
    paragraph.noteEmphasis(prefix);

    const definition = prefix === "" ? sanitizeDefinition(content, paragraph, this.links) : undefined;
    this.#afterDefinition = definition !== undefined;
    if (definition !== undefined) return definition;
    // Only some renderers trim unusual white space. This also ends a prefix that went past its limit.
    const lead = /^(?:[\s>]|[-+*](?=\s))/.exec(content)?.[0] ?? "";
    return (lead && toReference(lead)) + this.#inline(content.slice(lead.length));
  }
}

/** After a blank line, the lines of a fence are code whether they are read as fenced or as indented. */
function setApart(opener: string, prefix: string): string {
  if (!LATER_ITEM.test(prefix)) return `\n${opener}`;
  // Such a marker may be text even after a blank line, so it cannot share the opener's line.
  return `${prefix}\n\n${opener.replace(/^[^`~]*/, (markers) => markers.replace(/[^>]/g, " "))}`;
}
