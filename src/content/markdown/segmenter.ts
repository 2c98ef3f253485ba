const WIDE_PUNCTUATION = "。、，！？";

/**
 * Cuts text into segments: words with the space that ends them, kept together while a code span or a link is open,
 * and never past the end of a line. Cuts depend on the text alone, so every chunking gives the same segments.
 * Safety does not rest on where they fall: each segment is made safe by itself.
 */
export class Segmenter {
  #held = "";
  #previous = "";
  #escaped = false;
  #backtickRun = 0;
  #openBackticks = 0;
  #openBrackets = 0;
  #openParentheses = 0;

  push(chunk: string): string[] {
    const segments: string[] = [];
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      if (!this.#endsSegment(chunk.charAt(index))) continue;
      segments.push(this.#held + chunk.slice(start, index + 1));
      this.#held = "";
      start = index + 1;
    }
    this.#held += chunk.slice(start);
    return segments;
  }

  /** The last segment, which nothing ended. */
  end(): string {
    return this.#held;
  }

  #endsSegment(character: string): boolean {
    const previous = this.#previous;
    const escaped = this.#escaped;
    this.#previous = character;
    this.#escaped = character === "\\" && !escaped && this.#openBackticks === 0 && this.#backtickRun === 0;

    if (character === "\n") {
      this.#backtickRun = this.#openBackticks = this.#openBrackets = this.#openParentheses = 0;
      return true;
    }
    if (character === "`" && !escaped) {
      this.#backtickRun++;
      return false;
    }
    if (this.#backtickRun > 0) this.#endBacktickRun();
    if (this.#openBackticks > 0) return false;
    if (!escaped) this.#countBrackets(character, previous);
    if (this.#openBrackets > 0 || this.#openParentheses > 0) return false;
    return character === " " || (character > "~" && WIDE_PUNCTUATION.includes(character));
  }

  #endBacktickRun(): void {
    if (this.#openBackticks === 0) this.#openBackticks = this.#backtickRun;
    else if (this.#openBackticks === this.#backtickRun) this.#openBackticks = 0;
    this.#backtickRun = 0;
  }

  #countBrackets(character: string, previous: string): void {
    if (character === "[") this.#openBrackets++;
    else if (character === "]" && this.#openBrackets > 0) this.#openBrackets--;
    else if (character === "(" && (previous === "]" || this.#openParentheses > 0)) this.#openParentheses++;
    else if (character === ")" && this.#openParentheses > 0) this.#openParentheses--;
  }
}
