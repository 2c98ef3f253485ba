import type { Session } from "../../guard/api.js";
import { deny } from "../../guard/decision.js";
import type { Call, Editor, Fields, ModelRequest, Passage, Ruling } from "../../wire/index.js";
import { CheckedPassage } from "./checked-passage.js";
import type { Ledger } from "./ledger.js";
import { afterTextReceipt, answerReceipt, callReceipt, referenceReceipt } from "./receipts.js";

const CUT_OFF = "The reply was cut off, so its tool call did not run.";
const NOT_OFFERED = deny("tool_not_granted", "the request does not offer it");

/** A call that the client did not get. Replies list them under `esclusa.withheld`. */
export interface Withheld {
  readonly tool: string;
  readonly status: "pending" | "refused";
  readonly reason: string;
  /** The id of the approval that it waits for. */
  readonly approval?: string | undefined;
}

/** Puts one model turn to the guard, and tells the ledger what the client got. */
export class TurnEditor implements Editor {
  readonly #session: Session;
  readonly #ledger: Ledger;
  readonly #request: ModelRequest;
  readonly #followsText: boolean;
  readonly #answers: CheckedPassage[] = [];
  readonly #withheld: Withheld[] = [];

  constructor(session: Session, ledger: Ledger, request: ModelRequest) {
    this.#session = session;
    this.#ledger = ledger;
    this.#request = request;
    const last = request.messages.at(-1);
    this.#followsText = last?.role === "tool" && ledger.find(afterTextReceipt(last.callId)) !== undefined;
  }

  passage(kind: "answer" | "reasoning"): Passage {
    if (kind === "reasoning") return new CheckedPassage(this.#session, kind, false);
    const passage = new CheckedPassage(this.#session, this.#request.json ? "json" : "text", this.#followsText);
    this.#answers.push(passage);
    return passage;
  }

  async call(call: Call, whole: boolean): Promise<Ruling> {
    const { id, tool } = call;
    if (!whole) {
      this.#withheld.push({ tool, status: "refused", reason: "cut_off" });
      return { notice: CUT_OFF };
    }
    const refusal = this.#wasLeftOut(tool) ? NOT_OFFERED : undefined;
    const outcome = await this.#session.admit(tool, call.args, { requestId: id, refusal });
    if (outcome.status !== "admitted") {
      const approval = outcome.status === "pending" ? outcome.approval.id : undefined;
      this.#withheld.push({ tool, status: outcome.status, reason: outcome.decision.reason, approval });
      return { notice: outcome.content };
    }
    // The client gets the object that was checked, not text that its parser might read another way.
    const args = JSON.stringify(outcome.args);
    this.#ledger.admit({ id, tool, args });
    this.#ledger.add(callReceipt(call));
    if (this.#followsText || this.#answers.some(({ sent }) => sent)) this.#ledger.add(afterTextReceipt(id));
    return { args };
  }

  async other(type: string, acts: boolean): Promise<boolean> {
    // `web_search_call` belongs to `web_search_preview`, and `mcp_approval_request` to `mcp`.
    const family = type.replace(/_(call|approval|output).*$/, "");
    if (this.#request.providerTools.some((name) => !acts || name.startsWith(family))) return true;
    await this.#session.observe({ origin: "content that the provider added" });
    if (acts) this.#withheld.push({ tool: type, status: "refused", reason: "tool_not_listed" });
    return !acts;
  }

  said(text: string): void {
    if (text) this.#ledger.add(answerReceipt(text));
  }

  stored(id: string, owed: readonly Fields[] = []): void {
    const receipt = referenceReceipt(id);
    // A stream names its response more than once, and only the last naming knows what is owed.
    if (owed.length > 0 || id === this.#request.continues || !this.#ledger.find(receipt))
      this.#ledger.add(receipt, { owed });
  }

  summary(): Fields {
    return this.#withheld.length > 0 ? { esclusa: { withheld: this.#withheld } } : {};
  }

  /** The stream broke off. An app may keep the half answer in its history. */
  interrupted(): void {
    for (const { sent } of this.#answers) this.said(sent);
  }

  /** An app that offers only some of its tools for a step may still run any, and we would have no schema for it. */
  #wasLeftOut(tool: string): boolean {
    const { tools } = this.#request;
    return tools.length > 0 && this.#session.guard.policy.tools.has(tool) && !tools.some(({ name }) => name === tool);
  }
}
