import { MAX_PREFIX } from "./line-prefix.js";

const SINGLE_ITEM = /^ *([-+*]|\d{1,9}[.)]) {1,4}$/;
const ONLY_QUOTES = /^(?: {0,3}> )* {0,3}$/;
const ATX_HEADING = /^#{1,6}(?: |$)/;

/** An ordered item that does not start at 1 cannot interrupt a paragraph. */
export const LATER_ITEM = /(?<!\d)(?!1[.)])\d+[.)]/;

/**
 * Bounds the list items that are open, without parsing them: those that every renderer has open, and those that any
 * might. Prefixes come with their tabs expanded.
 */
export class Containers {
  /** The columns at which the content of each item starts. */
  #certain: number[] = [];
  #possible: number[] = [];
  /** No paragraph is open for the next line to continue: anywhere, or within a quote. */
  #break: "anywhere" | "in-quote" | undefined = "anywhere";
  /** To micromark, what cannot interrupt a paragraph cannot follow indented code either. */
  #mayFollowCode: boolean;

  /** After unknown text, any list may be open, until a line starts at the margin. */
  constructor(followsText: boolean) {
    this.#mayFollowCode = followsText;
    if (followsText) this.#possible = Array.from({ length: MAX_PREFIX * 4 }, (_, column) => column + 1);
  }

  /** A blank line, or the end of a fence outside any quote. */
  noteBreak(space = ""): void {
    this.#break = "anywhere";
    this.#mayFollowCode ||= space.length >= 4;
  }

  /** A table row that begins like a list item is no item to some renderers. */
  forgetCertain(): void {
    this.#certain = [];
  }

  /** Records the line, if every renderer reads it as indented code. */
  enterCode(prefix: string): boolean {
    const indent = indentOf(prefix);
    const isCode = this.#break === "anywhere" && indent >= deepestWithin(this.#possible, indent) + 4;
    const isQuotedCode = this.#break !== undefined && this.#possible.length === 0 && prefix.startsWith(">     ");
    if (isQuotedCode) this.#break = "in-quote";
    this.#mayFollowCode ||= isCode || isQuotedCode;
    return isCode || isQuotedCode;
  }

  /** Records any other line. Returns whether every renderer lets a block start after its prefix. */
  enter(prefix: string, content: string): boolean {
    const indent = indentOf(prefix);
    const afterBreak = this.#break === "anywhere";
    const closesItem = this.#certain.some((column) => column > indent);
    const startsAnyList = (afterBreak || closesItem) && !this.#mayFollowCode;
    if (afterBreak) this.#possible = this.#possible.filter((column) => column <= indent);
    this.#certain = this.#certain.filter((column) => column <= indent);
    this.#notePossible(prefix, content);

    const isTooDeep = indent > deepestWithin(this.#certain, indent) + 3;
    this.#mayFollowCode = isTooDeep || prefix.includes("     ", indent);
    this.#break = undefined;
    if (prefix === "" && ATX_HEADING.test(content) && !content.includes("|")) this.#break = "anywhere";
    if (prefix.trimEnd() === ">" && content === "") this.#break = "in-quote";
    // Older marked keeps such a quote inside the item above it.
    const isQuoteAfterItem = closesItem && !afterBreak && prefix.includes(">");
    if (isTooDeep || isQuoteAfterItem) return false;

    if (!SINGLE_ITEM.test(prefix)) return ONLY_QUOTES.test(prefix.slice(indent));
    // Other content could make the line a thematic break.
    const isItem = /[^\s*_-]/.test(content) && (startsAnyList || !LATER_ITEM.test(prefix));
    if (isItem) this.#certain.push(prefix.length);
    return isItem;
  }

  #notePossible(prefix: string, content: string): void {
    const columns = new Set(this.#possible);
    for (const marker of prefix.matchAll(/[-+*.)]( *)/g)) {
      const end = marker.index + 1;
      const spaces = marker[1]?.length ?? 0;
      if (spaces === 0 || spaces > 4 || content === "") columns.add(end + 1);
      columns.add(end + spaces);
    }
    // A footnote holds the lines that are indented four columns past its container.
    if (content.startsWith("[^")) columns.add(4).add(prefix.length + 4);
    this.#possible = [...columns];
  }
}

function indentOf(prefix: string): number {
  return prefix.length - prefix.trimStart().length;
}

function deepestWithin(columns: readonly number[], indent: number): number {
  return Math.max(0, ...columns.filter((column) => column <= indent));
}
