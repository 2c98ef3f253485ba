import type { Facts } from "./facts.js";
import { fingerprint } from "./fingerprint.js";

// Only to tell a reviewer where an unknown value came from. No decision reads these.

const TOKEN = /[^\s"'`<>()[\]{},;*]{3,}/g;
const ADDRESS_LIKE = /[@\d/_]|\.\w/;
const MAX_PER_CONTENT = 2000;

function printOf(token: string): number {
  return fingerprint(token.toLowerCase().replace(/^(?:https?:\/\/|mailto:)|[/.:!?]{1,4}$/g, ""));
}

/** Fingerprints of the address-like tokens in some content that the session has not seen before. */
export function newSightings(texts: readonly string[], facts: Facts): number[] {
  const found = new Set<number>();
  for (const text of texts) {
    for (const token of text.match(TOKEN) ?? []) {
      if (found.size >= MAX_PER_CONTENT) break;
      const print = ADDRESS_LIKE.test(token) ? printOf(token) : undefined;
      if (print !== undefined && !facts.origins.has(print)) found.add(print);
    }
  }
  return [...found];
}

/** The content in which a value first appeared, if it appeared verbatim. */
export function originOf(facts: Facts, value: string): string | undefined {
  return facts.origins.get(printOf(value));
}
