import { StringDecoder } from "node:string_decoder";
import { stripVTControlCharacters } from "node:util";

const KEPT_LENGTH = 4000;
const SHOWN_LENGTH = 600;
/** Node prints it above a stack trace, and Python below one. */
const ERROR_LINE = /^[\w.]*(?:Error|Exception)\b.*/gm;

/** The end of what a process wrote to its standard error. */
export class LastWords {
  readonly #decoder = new StringDecoder();
  #text = "";

  add(chunk: Buffer): void {
    this.#text = `${this.#text}${this.#decoder.write(chunk)}`.slice(-KEPT_LENGTH);
  }

  /** The fault, followed by the line most likely to explain it. */
  after(fault: string): string {
    const text = stripVTControlCharacters(this.#text).trim();
    // A word that the cut split is dropped, since a canary's tail would no longer be recognised and masked.
    const tail = text.length > SHOWN_LENGTH ? text.slice(-SHOWN_LENGTH).replace(/^\S*\s*/, "") : text;
    const said = text.match(ERROR_LINE)?.at(-1) ?? tail;
    return said ? `${fault}: ${said}` : fault;
  }
}
