import { escapeUTF8 } from "entities/escape";
import { sha256 } from "../../core/digest.js";
import { printable } from "../../core/printable.js";
import { textCache } from "../../core/text-cache.js";
import { defuse } from "./defuse.js";

const MAX_ORIGIN_LENGTH = 300;

const asAttribute = textCache((origin) => defuse(escapeUTF8(printable(origin, MAX_ORIGIN_LENGTH))));

const sealed = textCache((text) => {
  const content = defuse(text);
  return { content, tag: `untrusted-data-${sha256(content).slice(0, 24)}` };
});

/**
 * The tag ends in a digest of the content. No text can hold its own digest, so none can close its block;
 * and unlike a random tag it is the same on every request, which keeps prompt caches warm.
 */
export function dataBlock(text: string, origin: string, number?: number): string {
  const { content, tag } = sealed(text);
  const numbered = number === undefined ? "" : ` document="${number}"`;
  return `<${tag}${numbered} origin="${asAttribute(origin)}">\n${content}\n</${tag}>`;
}
