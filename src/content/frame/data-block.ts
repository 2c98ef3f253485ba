import { createHash } from "node:crypto";
import { escapeUTF8 } from "entities/escape";
import { printable } from "../../core/printable.js";
import { defuse } from "./defuse.js";

const MAX_ORIGIN_LENGTH = 300;

/**
 * The tag ends in a digest of the content. No text can hold its own digest, so none can close its block;
 * and unlike a random tag it is the same on every request, which keeps prompt caches warm.
 */
export function dataBlock(text: string, origin: string, number?: number): string {
  const content = defuse(text);
  const tag = `untrusted-data-${createHash("sha256").update(content).digest("hex").slice(0, 24)}`;
  const numbered = number === undefined ? "" : ` document="${number}"`;
  const from = defuse(escapeUTF8(printable(origin, MAX_ORIGIN_LENGTH)));
  return `<${tag}${numbered} origin="${from}">\n${content}\n</${tag}>`;
}
