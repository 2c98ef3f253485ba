import { boundedCache } from "./bounded-cache.js";
import { weakCache } from "./weak-cache.js";

const ENTRIES = 256;
/** A longer text seldom comes again, and would make the bound on entries no bound on memory. */
const MAX_LENGTH = 2048;

/** Remembers a pure function of text, for the short texts that come back: prompts, field values, fixed replies. */
export function textCache<Value>(compute: (text: string) => Value): (text: string) => Value {
  const cached = boundedCache(ENTRIES, compute);
  return (text) => (text.length <= MAX_LENGTH ? cached(text) : compute(text));
}

/** The same for a function that also reads something that never changes, such as a policy. */
export function textCacheFor<Owner extends object, Value>(
  compute: (owner: Owner, text: string) => Value,
): (owner: Owner, text: string) => Value {
  const cacheOf = weakCache((owner: Owner) => textCache((text) => compute(owner, text)));
  return (owner, text) => cacheOf(owner)(text);
}
