/** One entry in a session's log. Values are `kind:value` keys; what tools and the model wrote is kept only as fingerprints. */
export interface FactEntry {
  /** By a trusted user. */
  readonly named?: readonly string[];
  /** A trusted user's message, kept only when a tool is `dictated`. */
  readonly words?: string | undefined;
  /** The words of a trusted user's message. */
  readonly said?: readonly number[];
  /** By a tool's `vouches` field, or seen verbatim under an allowed URL prefix. */
  readonly vouched?: readonly string[];
  /** By a person who reviewed a call. */
  readonly approved?: readonly string[];
  /** Words that the model wrote while tainted. */
  readonly introduced?: readonly number[];
  /** Address-like tokens first seen in content from `origin`. */
  readonly sighted?: readonly number[];
  readonly origin?: string;
}

/** Of each kind. What does not fit stays unknown, and a session that cannot note the model's words stops vouching. */
export const MAX_FACTS = 100_000;

export function isEmpty({ origin: _origin, ...facts }: FactEntry): boolean {
  return Object.values(facts).every((values) => !values?.length);
}

/** A session's log, indexed so that a decision costs the same however long the session is. */
export class Facts {
  readonly named = new Set<string>();
  readonly words: string[] = [];
  readonly said = new Set<number>();
  readonly vouched = new Set<string>();
  readonly approved = new Set<string>();
  readonly introduced = new Set<number>();
  readonly origins = new Map<number, string>();
  /** How many entries have been added. */
  length = 0;

  /** The part of an entry that there is room for. */
  fit(entry: FactEntry): FactEntry {
    const fitted = { ...entry };
    for (const kind of ["named", "said", "vouched", "introduced"] as const) {
      const room = Math.max(0, MAX_FACTS - this[kind].size);
      const values = entry[kind];
      if (values && values.length > room) Object.assign(fitted, { [kind]: values.slice(0, room) });
    }
    return this.words.length < MAX_FACTS ? fitted : { ...fitted, words: undefined };
  }

  add(entry: FactEntry): void {
    const {
      named = [],
      words,
      said = [],
      vouched = [],
      approved = [],
      introduced = [],
      sighted = [],
      origin = "",
    } = entry;
    for (const word of said) this.said.add(word);
    for (const key of named) this.named.add(key);
    if (words !== undefined) this.words.push(words);
    for (const key of vouched) this.vouched.add(key);
    for (const key of approved) this.approved.add(key);
    for (const word of introduced) this.introduced.add(word);
    for (const token of sighted) this.origins.set(token, origin);
    this.length += 1;
  }
}
