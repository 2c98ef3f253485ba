import { checkOptions } from "../../core/check-options.js";
import { EsclusaError } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import { printable, quote } from "../../core/printable.js";
import { isSlip, suggestName } from "../../core/suggest-name.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import type { CallOptions, Done, Outcome, Refused, Session, ToolContext } from "../../guard/api.js";
import { scrubResult } from "../../guard/credentials/scrub.js";
import { type Entry, History } from "./history.js";
import { Receipts } from "./receipts.js";
import { runningCall } from "./running-call.js";
import { TextCheck } from "./text-check.js";

export interface ProtectOptions {
  /**
   * The user's own new words. Default: the text of the last message, if it is the user's.
   * Give them when that message also holds documents, and `false` when no person wrote it.
   */
  readonly user?: string | false | undefined;
  /** `false` leaves the model's text unchecked, for text that nobody renders. */
  readonly output?: boolean | undefined;
  /** Tools that someone else describes, such as an MCP server's. One that the policy does not pin taints. */
  readonly remote?: readonly string[] | undefined;
  /** Told how each call ended, with the approval to review or the error that the model was spared. */
  readonly onOutcome?: ((tool: string, outcome: Outcome) => void) | undefined;
}

/** A call as the model proposed it. `args` is an object or JSON text. */
export interface ToolCall {
  readonly id: string;
  readonly tool: string;
  readonly args: unknown;
}

type Run<Result> = (args: JsonObject) => Promise<Result>;

/** What every adapter does with a session, apart from its framework's shapes. */
export class Protection {
  readonly session: Session;
  readonly receipts: Receipts;
  readonly history: History;
  readonly text: TextCheck;
  readonly remote: Set<string>;
  /** Refusals from `preview`, by call id, kept so that `call` does not record them a second time. */
  readonly #refusals = new Map<string, Refused>();
  readonly #onOutcome: ProtectOptions["onOutcome"];

  constructor(session: Session, options: ProtectOptions) {
    checkOptions("protect", options, ["user", "output", "remote", "onOutcome"]);
    const { user, output = true, remote, onOutcome } = options;
    demandSpelling(remote ?? [], session.guard.policy.tools);
    this.session = session;
    this.receipts = new Receipts(session);
    this.history = new History(session, this.receipts, user);
    this.text = new TextCheck(session, this.receipts, output);
    this.remote = new Set(remote);
    this.#onOutcome = onOutcome;
  }

  /** Reads the messages that a run starts with. */
  start(entries: readonly Entry[]): Promise<void> {
    if (entries.at(-1)?.kind === "user") this.text.startAnswer();
    return this.history.start(entries);
  }

  /** Throws unless the policy accepts that this tool runs where the guard cannot stop it. */
  acceptUnseen(tool: string): void {
    if (this.session.guard.policy.tools.get(tool)?.runBy === "provider") return;
    throw new EsclusaError(
      "unguarded_tool",
      `the guard cannot see or stop calls to "${printable(tool)}"`,
      "run it as a function tool, or accept the risk with `runBy: provider` on this tool in the policy",
    );
  }

  /** Labels what a tool that the provider ran has put before the model. It taints, whatever the policy says. */
  observeUnseen(tool: string): Promise<void> {
    const stated = this.session.guard.policy.tools.get(tool)?.returns.class;
    return this.session.observe({ origin: `${tool}, run by the provider`, class: stated ?? "internal" });
  }

  /**
   * The names of the tools that the model may be offered. Offering one of `unseen` taints at once, for frameworks that
   * show a provider's result only when the turn is over, after the text that it steered has streamed.
   */
  async offer(definitions: readonly ToolDefinition[], unseen: readonly string[] = []): Promise<Set<string>> {
    for (const name of unseen) this.acceptUnseen(name);
    const names = new Set<string>();
    for (const remote of [false, true]) {
      const group = definitions.filter(({ name }) => this.remote.has(name) === remote);
      if (group.length > 0) for (const { name } of await this.session.offer(group, { remote })) names.add(name);
    }
    for (const name of unseen) if (names.has(name)) await this.observeUnseen(name);
    return names;
  }

  /** Whether the call must wait for a person. It opens the approval, and spends nothing. */
  async preview({ id, tool, args }: ToolCall): ReturnType<Session["preview"]> {
    const preview = await this.session.preview(tool, args);
    this.#refusals.delete(id);
    if (preview.status === "refused") this.#refusals.set(id, preview);
    if (preview.status === "pending") this.#onOutcome?.(tool, preview);
    return preview;
  }

  /** Guards one call. Inside `run`, `toolContext()` works and any protected agent is a sub-agent. */
  async call<Result>(call: ToolCall, run: Run<Result>, options?: CallOptions): Promise<Outcome<Result>> {
    const { id, tool } = call;
    const outcome = this.#refusals.get(id) ?? (await this.#run(call, run, options));
    this.#refusals.delete(id);
    if (outcome.status !== "done") await this.keepReceipt(outcome.content);
    this.#onOutcome?.(tool, outcome);
    return outcome;
  }

  /**
   * Notes what the model gets for a call. The effect may have happened by now, so a failing store must not turn it
   * into an error that the model would read and retry. Without the receipt, the result taints when it comes back.
   */
  async keepReceipt(...forms: unknown[]): Promise<void> {
    await this.receipts.add("content", ...forms).catch(() => {});
  }

  /** The user sees a tool's preliminary results, so each is checked as the final one is. A withheld one is dropped. */
  async progress(tool: string, args: unknown, result: unknown): Promise<Done<unknown> | undefined> {
    // The session knows a credential that was minted for this call only inside the call itself.
    const minted = runningCall.getStore()?.context.credential;
    const scrubbed = scrubResult(result, minted ? [minted] : []);
    const received = await this.session.receive(tool, args, scrubbed);
    return received.status === "done" ? received : undefined;
  }

  #run<Result>({ tool, args }: ToolCall, run: Run<Result>, options?: CallOptions): Promise<Outcome<Result>> {
    const { session } = this;
    async function runAsParent(checked: JsonObject, context: ToolContext): Promise<Result> {
      const children = new Set<Session>();
      try {
        return await runningCall.run({ session, tool, args: checked, context, children }, run, checked);
      } finally {
        for (const child of children) await session.observe({ origin: tool, ...(await child.label()) });
      }
    }
    return session.call(tool, args as JsonObject, runAsParent, options);
  }
}

/** Under a misspelt name, the tool that was meant would not taint. */
function demandSpelling(remote: readonly string[], tools: ReadonlyMap<string, unknown>): void {
  for (const name of remote.filter((one) => !tools.has(one))) {
    const others = [...tools.keys()].filter((tool) => !remote.includes(tool));
    if (!isSlip(name, others)) continue;
    const cause = `the policy has no tool ${quote(name)}, which is under "remote"`;
    throw new EsclusaError("invalid_option", cause, suggestName(name, others));
  }
}
