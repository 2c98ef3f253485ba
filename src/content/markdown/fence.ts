import { expandTabs } from "./line-prefix.js";

const OPENER = /^(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;
const SAFE_INFO = /^(?!.*(?:\/\/|www\.))[\w +#.,:=/{}"'-]*$/;

/**
 * A fenced code block, rewritten so that renderers cannot disagree on where it ends: each line carries the opener's
 * quote markers and indentation, and whatever any renderer might take for the closer becomes an exact one.
 */
export class Fence {
  readonly opener: string;
  readonly #marker: string;
  readonly #quotes: string;
  readonly #indent: number;

  /** Returns undefined when `content`, the line after its `prefix` of container markers, opens no fence. */
  static open(prefix: string, content: string): Fence | undefined {
    const [, marker, info = ""] = OPENER.exec(content) ?? [];
    return marker === undefined ? undefined : new Fence(prefix.replace(/>(?! )/g, "> "), marker, info);
  }

  private constructor(prefix: string, marker: string, info: string) {
    const continuation = prefix.replace(/[^>]/g, " ");
    this.opener = prefix + marker + (SAFE_INFO.test(info) ? info : (/^ *[\w+#-]*/.exec(info)?.[0] ?? ""));
    this.#marker = marker;
    this.#quotes = continuation.includes(">") ? continuation.slice(0, continuation.lastIndexOf(">") + 2) : "";
    this.#indent = continuation.length - this.#quotes.length;
  }

  get closer(): string {
    return this.#quotes + " ".repeat(this.#indent) + this.#marker;
  }

  /** Rewrites a line, or the start of one. Returns undefined when it has left the quote that holds the fence. */
  continueWith(line: string): { text: string; closes: boolean } | undefined {
    const code = this.#stripQuotes(line);
    if (code === undefined) return undefined;
    const content = code.trimStart();
    const space = code.slice(0, code.length - content.length);
    const width = expandTabs(space).length;
    const looksLikeCloser = content.startsWith(this.#marker) && /^[\s`~]*$/.test(content);
    if (looksLikeCloser && (width < this.#indent + 4 || /[^ \t]/.test(space)))
      return { text: this.closer, closes: true };
    if (code === "") return { text: this.#quotes.trimEnd(), closes: false };

    const isIndented = !looksLikeCloser && code.startsWith(" ".repeat(this.#indent));
    const spaces = /^[ \t]*/.exec(space)?.[0] ?? "";
    const indented = isIndented ? code : expandTabs(spaces).padEnd(this.#indent) + code.slice(spaces.length);
    return { text: this.#quotes + indented, closes: false };
  }

  #stripQuotes(line: string): string | undefined {
    const quote = /[ \t]*> ?/y;
    for (const character of this.#quotes) if (character === ">" && !quote.test(line)) return undefined;
    return line.slice(quote.lastIndex);
  }
}
