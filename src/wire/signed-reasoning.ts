import { parseJson } from "../core/json.js";
import { type Fields, objectAt } from "./shape.js";

// The provider refuses a thinking block whose text was changed. So an edited block carries the original in its
// signature, which no client shows, and gets it back on its way to the provider.
const PREFIX = "esclusa.1.";

/** The signature to send with `shown`, the edited text of a thinking block. */
export function signatureFor(shown: string, { thinking, signature }: Fields): unknown {
  if (shown === thinking) return signature;
  return PREFIX + Buffer.from(JSON.stringify({ thinking, signature })).toString("base64url");
}

/** What the provider wrote, if this signature is that of an edited block. */
export function originalOf(signature: unknown): Fields | undefined {
  if (typeof signature !== "string" || !signature.startsWith(PREFIX)) return undefined;
  const packed = Buffer.from(signature.slice(PREFIX.length), "base64url").toString();
  return objectAt(parseJson(packed), "a thinking block's signature");
}
