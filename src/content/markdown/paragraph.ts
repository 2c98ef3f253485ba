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
  /** A `*`, `_` or `~` could pair with one inside a later code span... */
  hasEmphasis = false;
  /** ...once this is set: marked finds code spans for that purpose with a second, looser pattern. */
  hasOddCode = false;
  /** The text may be JSON, where a backslash escape would be a syntax error. */
  hasQuotes = false;

  /** Whether emphasis could end inside this code span or URL, and so expose the rest of it. */
  maySplit(text: string): boolean {
    return this.hasOddCode && this.hasEmphasis && /[*_~]/.test(text);
  }
}
