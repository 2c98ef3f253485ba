import { canonicalJson } from "../../core/digest.js";
import { isRecord, parseJson } from "../../core/json.js";
import type { Call, Message, ToolMessage } from "../../wire/index.js";
import type { Ledger } from "./ledger.js";

export interface Result {
  readonly message: ToolMessage;
  /** The call that the history says it answers. */
  readonly claimed: Call | undefined;
  /** The admitted call that it answers for the first time. */
  readonly admitted: Call | undefined;
}

/** The tool results of a conversation in order, each with its call. Ids can repeat: some servers count from 0. */
export function matchResults(messages: readonly Message[], ledger: Ledger): Result[] {
  const open = new Map<string, Call[]>();
  const found: { message: ToolMessage; calls: Call[] }[] = [];
  const latest = new Map<string, ToolMessage>();
  for (const message of messages) {
    if (message.role === "assistant") {
      // Two are enough to know that an id is ambiguous.
      for (const call of message.calls) open.set(call.id, [call, ...(open.get(call.id)?.slice(0, 1) ?? [])]);
    } else if (message.role === "tool") {
      const calls = open.get(message.callId) ?? [];
      if (calls.length === 1) open.delete(message.callId);
      found.push({ message, calls });
      latest.set(message.callId, message);
    }
  }
  return found.map(({ message, calls }) => {
    if (calls.length > 1) return { message, claimed: undefined, admitted: undefined };
    const [claimed] = calls;
    const awaited = latest.get(message.callId) === message ? ledger.awaited(message.callId) : [];
    const fitting = claimed ? awaited.filter((call) => restates(claimed, call)) : awaited;
    return { message, claimed, admitted: claimed || fitting.length === 1 ? fitting.at(-1) : undefined };
  });
}

/** Clients write a call's arguments again in their own way, and some add the schema's defaults. */
function restates(claimed: Call, admitted: Call): boolean {
  if (claimed.tool !== admitted.tool) return false;
  if (claimed.args === admitted.args) return true;
  const args = parseJson(claimed.args);
  const checked = Object.entries(JSON.parse(admitted.args));
  return isRecord(args) && checked.every(([name, value]) => canonicalJson(args[name]) === canonicalJson(value));
}
