import type { Facts } from "./facts.js";
import { fingerprint } from "./fingerprint.js";

// Only to tell a reviewer where an unknown value came from. No decision reads these.

const TOKEN_CHARACTER = /[^\s"'`<>()[\]{},;*]/.source;
/** Finds a sign of an address, then takes the token on either side of it: prose has few signs and many tokens. */
const ADDRESS_LIKE = new RegExp(String.raw`(?:[@\d/_]|\.\w)(?<=(${TOKEN_CHARACTER}*))(${TOKEN_CHARACTER}*)`, "g");
const MIN_LENGTH = 3;
const MAX_PER_SESSION = 50_000;
const MAX_PER_CONTENT = 2000;

function printOf(token: string): number {
  return fingerprint(token.toLowerCase().replace(/^(?:https?:\/\/|mailto:)|[/.:!?]{1,4}$/g, ""));
}

/** Fingerprints of the address-like tokens in some content. */
export function sightingsIn(texts: readonly string[]): number[] {
  const found = new Set<number>();
  for (const text of texts) {
    ADDRESS_LIKE.lastIndex = 0;
    while (found.size < MAX_PER_CONTENT) {
      const match = ADDRESS_LIKE.exec(text);
      if (!match) break;
      const token = `${match[1]}${match[2]}`;
      if (token.length >= MIN_LENGTH) found.add(printOf(token));
    }
  }
  return [...found];
}

/** Those that the session has not seen before, and has room for. */
export function newSightings(sightings: readonly number[], { origins }: Facts): number[] {
  return sightings.filter((print) => !origins.has(print)).slice(0, Math.max(0, MAX_PER_SESSION - origins.size));
}

/** The content in which a value first appeared, if it appeared verbatim. */
export function originOf(facts: Facts, value: string): string | undefined {
  return facts.origins.get(printOf(value));
}
