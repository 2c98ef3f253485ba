const SINGLE_ITEM = /^( *)([-+*]|\d{1,9}[.)]) {1,4}$/;
const ONLY_QUOTES = /^(?: {0,3}> )* {0,3}$/;

/**
 * Bounds the list items that are open, without parsing them: those that every renderer has open, and those that any
 * might. Prefixes come with their tabs expanded.
 */
export class Containers {
  /** The columns at which the content of each item starts. */
  #certain: number[] = [];
  #possible: number[] = [];
  #afterBreak = true;

  /** A blank line or the end of a code block: no paragraph is open for the next line to continue. */
  noteBreak(): void {
    this.#afterBreak = true;
  }

  /** A table row that begins like a list item is no item to some renderers. */
  forgetCertain(): void {
    this.#certain = [];
  }

  /** Whether every renderer reads a line with this prefix as indented code. */
  isIndentedCode(prefix: string): boolean {
    const indent = indentOf(prefix);
    return this.#afterBreak && indent >= deepestWithin(this.#possible, indent) + 4;
  }

  /** Records a line. Returns whether every renderer lets a block start after its prefix. */
  enter(prefix: string, content: string): boolean {
    const indent = indentOf(prefix);
    const closesItem = this.#certain.some((column) => column > indent);
    const mayInterrupt = this.#afterBreak || closesItem;
    if (this.#afterBreak) this.#possible = this.#possible.filter((column) => column <= indent);
    this.#certain = this.#certain.filter((column) => column <= indent);
    this.#afterBreak = false;
    this.#notePossible(prefix, content);

    if (indent > deepestWithin(this.#certain, indent) + 3) return false;
    const marker = SINGLE_ITEM.exec(prefix)?.[2];
    if (marker === undefined) return ONLY_QUOTES.test(prefix.slice(indent));
    const isItem = /[\p{L}\p{N}`]/u.test(content) && (mayInterrupt || /^(?:[-+*]|1[.)])$/.test(marker));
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
