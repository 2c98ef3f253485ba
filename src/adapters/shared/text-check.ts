import type { OutputOptions, OutputStream } from "../../content/output/index.js";
import { parseJson } from "../../core/json.js";
import type { Session } from "../../guard/api.js";
import type { Receipts } from "./receipts.js";
import { type TextKind, textOptions } from "./text-options.js";

export interface TextStream {
  push(chunk: string): string;
  end(): Promise<string>;
}

const UNCHECKED: OutputStream = { push: (chunk) => chunk, end: () => "", violations: [] };

/** The output layer. It keeps a receipt for each answer, so that none can come back as the user's words. */
export class TextCheck {
  readonly isOn: boolean;
  readonly #session: Session;
  readonly #receipts: Receipts;
  #hasStreamed = false;

  constructor(session: Session, receipts: Receipts, isOn: boolean) {
    this.isOn = isOn;
    this.#session = session;
    this.#receipts = receipts;
  }

  /** The user has spoken, so what streams next starts a new answer. */
  startAnswer(): void {
    this.#hasStreamed = false;
  }

  /** Checks the texts of one response, in order. Frameworks join them, and two safe halves can form a link. */
  checker(kind: TextKind): (text: string) => Promise<string> {
    let followsText = false;
    return (text) => {
      const checked = this.check(text, kind, followsText);
      followsText ||= text !== "";
      return checked;
    };
  }

  async check(text: string, kind: TextKind, followsText = false): Promise<string> {
    if (text === "") return text;
    // Asked even when the layer is off: this is how the session learns that its model has had a turn.
    const result = await this.#session.output(this.isOn ? text : "", this.#optionsFor(kind, followsText));
    const checked = this.isOn ? result.text : text;
    await this.#receipts.add("content", checked);
    return checked;
  }

  /** Checks a tool's result that serves as the answer: it may echo what the model wrote. Only text is rendered. */
  async checkResult<Result>(result: Result): Promise<Result | string> {
    if (typeof result !== "string") return result;
    return this.check(result, parseJson(result) === undefined ? "text" : "json");
  }

  /** A text stream joins every block of every turn, so each one after the first is kept apart from the last. */
  async stream(kind: TextKind): Promise<TextStream> {
    const checking = await this.#session.outputStream(this.#optionsFor(kind, this.#hasStreamed));
    const stream = this.isOn ? checking : UNCHECKED;
    let isEmpty = true;
    let shown = "";
    return {
      push: (chunk) => {
        isEmpty &&= chunk === "";
        this.#hasStreamed ||= kind === "text" && !isEmpty;
        const decided = stream.push(chunk);
        shown += decided;
        return decided;
      },
      end: async () => {
        if (isEmpty) return "";
        const rest = stream.end();
        await this.#receipts.add("content", shown + rest);
        return rest;
      },
    };
  }

  #optionsFor(kind: TextKind, followsText: boolean): OutputOptions {
    const part = followsText ? "later" : "first";
    return textOptions(this.#session.guard.policy, kind, kind === "text" ? part : undefined);
  }
}
