import { asText } from "../../core/json.js";
import type { Session } from "../../guard/api.js";
import type { Call, Message, ToolMessage } from "../../wire/index.js";
import type { Ledger, Note } from "./ledger.js";
import { matchResults, type Result } from "./match-results.js";
import type { LabelOptions } from "./options.js";
import { readResult } from "./read-result.js";
import { callReceipt, messageReceipt } from "./receipts.js";

const UNCHECKED = "This result is withheld, because its tenant cannot be checked. Make the call again.";

/** Labels each tool result once. Returns the texts that the model gets in place of some, by their place. */
export async function labelResults(
  messages: readonly Message[],
  session: Session,
  ledger: Ledger,
  options: LabelOptions,
  breathe: () => Promise<void> | undefined,
): Promise<Map<number, string>> {
  async function receive(message: ToolMessage, call: Call, vouches: boolean): Promise<Note> {
    const value = readResult(message.text, session.guard.policy.tools.get(call.tool)?.returns, options);
    const outcome = await session.receive(call.tool, call.args, message.text, {
      requestId: call.id,
      select: value === message.text ? undefined : () => value,
      isError: () => !vouches || message.isError,
    });
    return outcome.content === message.text ? {} : { text: asText(outcome.content) };
  }

  async function label({ message, claimed, admitted }: Result): Promise<Note> {
    if (admitted) {
      ledger.answer(admitted);
      return receive(message, admitted, true);
    }
    // The app may have shortened an old result, or made this one up. Either way it vouches for nothing.
    const { policy } = session.guard;
    const isOurs = claimed && ledger.find(callReceipt(claimed));
    if (!isOurs) await session.observe({ origin: "a result of no admitted call", class: policy.highestClass });
    const rule = claimed && policy.tools.get(claimed.tool);
    if (rule?.returns.tenant) return { text: UNCHECKED };
    return claimed && rule ? receive(message, claimed, false) : {};
  }

  const texts = new Map<number, string>();
  for (const [place, result] of matchResults(messages, ledger).entries()) {
    const receipt = messageReceipt(result.message);
    let note = result.admitted ? undefined : ledger.find(receipt);
    if (!note) {
      note = await label(result);
      ledger.add(receipt, note);
      await breathe();
    }
    if (note.text !== undefined) texts.set(place, note.text);
  }
  return texts;
}
