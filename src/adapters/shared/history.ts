import { asText, textsIn } from "../../core/json.js";
import { type DataClass, higherClass } from "../../core/vocabulary.js";
import type { Session } from "../../guard/api.js";
import type { Receipts } from "./receipts.js";
import { type RunningCall, runningCall } from "./running-call.js";

/** One piece of a conversation, whatever the framework. System messages are the host's own, and are left out. */
export type Entry =
  | { readonly kind: "user"; readonly text: string; readonly hasFiles: boolean }
  | { readonly kind: "model" }
  | { readonly kind: "result"; readonly tool: string; readonly value: unknown };

/** Labels whatever reaches the model through its messages without having passed the guard. */
export class History {
  readonly #session: Session;
  readonly #receipts: Receipts;
  readonly #user: string | false | undefined;
  #opened = false;

  constructor(session: Session, receipts: Receipts, user: string | false | undefined) {
    this.#session = session;
    this.#receipts = receipts;
    this.#user = user;
  }

  /** Declares earlier turns, unless they were this run's own. */
  async resume(): Promise<void> {
    if (this.#opened) return;
    await this.#session.expectHistory();
    await this.#receipts.refresh();
    this.#opened = true;
  }

  /** Reads the messages that a run starts with. Only here can a message be the user's own new words. */
  async start(entries: readonly Entry[]): Promise<void> {
    if (entries.some(({ kind }) => kind !== "user")) await this.resume();
    this.#opened = true;
    await this.#receipts.refresh();
    const parent = runningCall.getStore();
    if (parent) await this.#inherit(parent, entries);
    else await this.#takeWords(entries.at(-1));
    await this.read(entries);
  }

  /** Treats every message and result that the session has no receipt for as untrusted. */
  async read(entries: readonly Entry[]): Promise<void> {
    for (const entry of entries) {
      if (entry.kind === "result") await this.#observe(entry.value, "a tool result in the history", entry.tool);
      if (entry.kind !== "user") continue;
      // The user chose to attach a file, but did not write it.
      if (entry.hasFiles) await this.#session.observe({ origin: "a file in a user message" });
      if (entry.text === "" || this.#receipts.has("words", entry.text)) continue;
      await this.#observe(entry.text, "a message that is not the user's own", runningCall.getStore()?.tool);
    }
  }

  async #takeWords(last: Entry | undefined): Promise<void> {
    // An earlier agent's answer that is passed on as a prompt is still a model's text.
    const isNew = last?.kind === "user" && !this.#receipts.has("content", last.text);
    const words = this.#user ?? (isNew && last.text);
    if (!words) return;
    await this.#session.user(words);
    await this.#receipts.add("words", words);
  }

  /**
   * A sub-agent's prompt names nothing. When it is an argument of the call, the parent's label covers it; anything
   * else may hold what the tool fetched on the way, and so is left to taint.
   */
  async #inherit(parent: RunningCall, entries: readonly Entry[]): Promise<void> {
    if (parent.session !== this.#session) {
      parent.children.add(this.#session);
      await this.#session.observe({ origin: "the parent agent", ...(await parent.session.label()) });
    }
    const written = new Set(textsIn(parent.args));
    const prompts = entries.flatMap((entry) => (entry.kind === "user" && written.has(entry.text) ? [entry.text] : []));
    await this.#receipts.add("content", ...prompts);
  }

  async #observe(value: unknown, origin: string, tool: string | undefined): Promise<void> {
    if (this.#receipts.has("content", value)) return;
    await this.#session.observe({ origin, text: asText(value), class: classOfUnseen(this.#session, tool) });
    await this.#receipts.add("content", value);
  }
}

/** Anyone can put a tool's name on a result, so the name may raise its class and never lower it. */
function classOfUnseen(session: Session, tool: string | undefined): DataClass {
  const rule = tool === undefined ? undefined : session.guard.policy.tools.get(tool);
  return higherClass("internal", rule?.returns.class ?? "internal");
}
