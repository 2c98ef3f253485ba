import { type TextKind, textOptions } from "../../adapters/shared/text-options.js";
import type { OutputOptions, OutputStream } from "../../content/output/index.js";
import { parseJson } from "../../core/json.js";
import type { Session } from "../../guard/api.js";
import { type Passage, WireError } from "../../wire/index.js";

/** Each part is checked with all those before it, so the work grows with the square of their number. */
const MAX_PARTS = 1000;
const UNSAFE_PART = "\n\n(A part of this text was withheld.)";

/**
 * Text on its way to the user. A client may show the parts of a passage alone or joined, and an image can be split
 * over two of them. So only the first part streams; a later one waits, and must be safe both ways.
 */
export class CheckedPassage implements Passage {
  readonly #session: Session;
  readonly #options: OutputOptions;
  readonly #first: OutputOptions;
  readonly #json: boolean;
  #stream: OutputStream | undefined;
  #parts = 0;
  #earlier = "";
  /** Of the first part, what has left; of a later one, what waits. */
  #current = "";

  /** `followsText`: an earlier turn of the same answer had text, and apps join the turns too. */
  constructor(session: Session, kind: TextKind, followsText: boolean) {
    this.#session = session;
    // A JSON answer that does not parse is checked as text.
    this.#options = textOptions(session.guard.policy, kind === "json" ? "text" : kind);
    this.#first = { ...this.#options, part: followsText ? "later" : "first" };
    this.#json = kind === "json";
  }

  /** What has left so far. */
  get sent(): string {
    return this.#earlier || this.#current;
  }

  async part(text: string): Promise<string> {
    if (++this.#parts > MAX_PARTS) throw new WireError("a text", `in at most ${MAX_PARTS} parts`);
    const alone = await this.#check(text, this.#earlier ? this.#options : this.#first);
    const checked = this.#earlier && !this.#json ? await this.#safeToJoin(alone) : alone;
    this.#earlier += checked;
    return checked;
  }

  async push(piece: string): Promise<string> {
    if (this.#earlier || this.#json) {
      this.#current += piece;
      return "";
    }
    this.#stream ??= await this.#session.outputStream(this.#first);
    const checked = this.#stream.push(piece);
    this.#current += checked;
    return checked;
  }

  async end(): Promise<{ rest: string; text: string }> {
    const current = this.#current;
    this.#current = "";
    if (this.#earlier || this.#json) {
      const text = await this.part(current);
      return { rest: text, text };
    }
    const rest = this.#stream?.end() ?? "";
    this.#stream = undefined;
    this.#earlier = current + rest;
    return { rest, text: this.#earlier };
  }

  async #safeToJoin(text: string): Promise<string> {
    for (const candidate of [text, `\n\n${text}`]) {
      const joined = this.#earlier + candidate;
      if ((await this.#check(joined, this.#options)) === joined) return candidate;
    }
    return UNSAFE_PART;
  }

  async #check(text: string, options: OutputOptions): Promise<string> {
    if (text === "") return "";
    const isJson = this.#json && parseJson(text) !== undefined;
    const fitting = isJson ? textOptions(this.#session.guard.policy, "json") : options;
    return (await this.#session.output(text, fitting)).text;
  }
}
