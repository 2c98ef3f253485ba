import { hash } from "node:crypto";
import type { Call, Message } from "../../wire/index.js";

// A mark is how the ledger knows something again without keeping it.

function mark(text: string): string {
  return hash("sha256", text, "base64url");
}

export function messageMark(message: Exclude<Message, { role: "assistant" }>): string {
  const result = message.role === "tool" ? `${message.isError} ${JSON.stringify(message.callId)}` : "";
  return mark(`${message.role} ${message.nonText} ${result} ${message.text}`);
}

/** Clients join and trim the parts of an answer in their own ways, so blanks do not count. */
export function answerMark(text: string): string {
  return mark(`answer ${text.replace(/\s+/g, "")}`);
}

export function callMark({ id, tool }: Call): string {
  return mark(`call ${JSON.stringify(id)} ${tool}`);
}

export function referenceMark(id: string): string {
  return mark(`reference ${id}`);
}

/** The answer already had text when the call with this id was made. */
export function afterTextMark(callId: string): string {
  return mark(`after text ${callId}`);
}
