import { hash } from "node:crypto";
import { weakCache } from "../../core/weak-cache.js";
import type { AssistantMessage, Call, Message } from "../../wire/index.js";

// A receipt is how the ledger knows something again without keeping it.

function receiptFor(text: string): string {
  return hash("sha256", text, "base64url");
}

export const messageReceipt = weakCache((message: Exclude<Message, AssistantMessage>): string => {
  const result = message.role === "tool" ? `${message.isError} ${JSON.stringify(message.callId)}` : "";
  return receiptFor(`${message.role} ${message.nonText} ${result} ${message.text}`);
});

/** Those of a model turn's text and calls. */
export const turnReceipts = weakCache(({ text, calls }: AssistantMessage): readonly string[] => [
  ...(text.trim() ? [answerReceipt(text)] : []),
  ...calls.map(callReceipt),
]);

/** Clients join and trim the parts of an answer in their own ways, so blanks do not count. */
export function answerReceipt(text: string): string {
  return receiptFor(`answer ${text.replace(/\s+/g, "")}`);
}

export function callReceipt({ id, tool }: Call): string {
  return receiptFor(`call ${JSON.stringify(id)} ${tool}`);
}

export function referenceReceipt(id: string): string {
  return receiptFor(`reference ${id}`);
}

/** The answer already had text when the call with this id was made. */
export function afterTextReceipt(callId: string): string {
  return receiptFor(`after text ${callId}`);
}
