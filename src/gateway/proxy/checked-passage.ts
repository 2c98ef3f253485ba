import type { OutputOptions, OutputStream } from "../../content/output/index.js";
import type { Session } from "../../guard/api.js";
import type { Passage } from "../../wire/index.js";

/**
 * Text on its way to the user. A client may show the parts of a passage alone or joined, and an image can be split
 * over two of them. So only the first part streams; a later one waits, and must be safe both ways.
 */
export class CheckedPassage implements Passage {
  readonly #session: Session;
  readonly #options: OutputOptions;
  #stream: OutputStream | undefined;
  #earlier = "";
  /** Of the first part, what has left; of a later one, what waits. */
  #current = "";

  constructor(session: Session, options: OutputOptions) {
    this.#session = session;
    this.#options = options;
  }

  /** What has left so far. */
  get sent(): string {
    return this.#earlier || this.#current;
  }

  async part(text: string): Promise<string> {
    let checked = await this.#check(text);
    const joined = this.#earlier + checked;
    if (this.#earlier && (await this.#check(joined)) !== joined) checked = "";
    this.#earlier += checked;
    return checked;
  }

  async push(piece: string): Promise<string> {
    if (this.#earlier) {
      this.#current += piece;
      return "";
    }
    this.#stream ??= await this.#session.outputStream(this.#options);
    const checked = this.#stream.push(piece);
    this.#current += checked;
    return checked;
  }

  async end(): Promise<{ rest: string; text: string }> {
    const current = this.#current;
    this.#current = "";
    if (this.#earlier) {
      const text = await this.part(current);
      return { rest: text, text };
    }
    const rest = this.#stream?.end() ?? "";
    this.#stream = undefined;
    this.#earlier = current + rest;
    return { rest, text: this.#earlier };
  }

  async #check(text: string): Promise<string> {
    return text === "" ? "" : (await this.#session.output(text, this.#options)).text;
  }
}
