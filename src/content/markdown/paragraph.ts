/** What the lines since the last blank one have held. It decides which constructs every renderer reads alike. */
export class Paragraph {
  /** A delimiter row has passed, so `|` may end a cell, even inside a code span. */
  inTable = false;
  /** This line has a code span with a `|`, which a delimiter row on the next line would split. */
  hasPipeInCode = false;
  /** This line has text, so a tag cannot be alone on it and open an HTML block. */
  hasText = false;
  /** A line began with `[`, so `]:` could complete a reference definition. */
  mayDefine = false;
  /** An unclosed `[` could pair with a bracket inside a later code span. */
  openBrackets = 0;
  /** marked pairs emphasis with a second, looser pattern for code spans, and may have lost track of them. */
  hasOddCode = false;
  /** Emphasis may have ended inside a code span, after which backticks pair differently. */
  hasSplitCode = false;
  /** The text may be JSON, where a backslash escape would be a syntax error. */
  hasQuotes = false;
  readonly #emphasis = new Set<string>();

  /** Remembers each kind of delimiter that could open emphasis in this text. */
  noteEmphasis(text: string): void {
    for (const delimiter of text.match(/(?:[*~]|(?<![a-z0-9])_)(?! )/gi) ?? []) this.#emphasis.add(delimiter);
  }

  /** Emphasis does not reach from one list item into the next. */
  startItem(): void {
    this.#emphasis.clear();
    this.hasOddCode = this.hasSplitCode = false;
  }

  /** Whether emphasis could end inside this code span or URL, and so expose the rest of it. */
  maySplit(text: string): boolean {
    // Older marked ends a strikethrough inside any code span.
    return [...this.#emphasis].some((delimiter) => (this.hasOddCode || delimiter === "~") && text.includes(delimiter));
  }
}
