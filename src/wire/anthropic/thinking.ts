import { parseJson } from "../../core/json.js";
import { type Fields, objectAt } from "../shape.js";

// The provider refuses a thinking block whose text was changed. So an edited block carries the original in its
// signature, which no client shows, and gets it back on its way to the provider.
const PREFIX = "esclusa.1.";

/** The signature to send with `shown`, the edited text of a thinking block. */
export function signatureFor(shown: string, { thinking, signature }: Fields): unknown {
  if (shown === thinking) return signature;
  return PREFIX + Buffer.from(JSON.stringify({ thinking, signature })).toString("base64url");
}

/** The block as the provider wrote it: itself, unless it is a thinking block that was edited. */
export function restoreThinking(block: Fields): Fields {
  if (block.type !== "thinking" || typeof block.signature !== "string" || !block.signature.startsWith(PREFIX)) {
    return block;
  }
  const packed = Buffer.from(block.signature.slice(PREFIX.length), "base64url").toString();
  const { thinking, signature } = objectAt(parseJson(packed), "a thinking block's signature");
  return { ...block, thinking, signature };
}
