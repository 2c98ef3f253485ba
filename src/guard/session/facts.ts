/** One entry in a session's log. Values are `kind:value` keys; what tools and the model wrote is kept only as fingerprints. */
export interface FactEntry {
  /** By a trusted user. */
  readonly named?: readonly string[] | undefined;
  /** A trusted user's message, kept only when a tool is `dictated`. */
  readonly words?: string | undefined;
  /** The words of a trusted user's message. */
  readonly said?: readonly number[] | undefined;
  /** By a tool's `vouches` field, or seen verbatim under an allowed URL prefix. */
  readonly vouched?: readonly string[] | undefined;
  /** By a person who reviewed a call. */
  readonly approved?: readonly string[] | undefined;
  /** Words that the model wrote while tainted. */
  readonly introduced?: readonly number[] | undefined;
  /** Address-like tokens first seen in content from `origin`. */
  readonly sighted?: readonly number[] | undefined;
  readonly origin?: string | undefined;
}

/** Of each kind. What does not fit stays unknown, and a session that cannot note the model's words stops vouching. */
export const MAX_FACTS = 100_000;

export function isEmpty({ named, words, said, vouched, approved, introduced, sighted }: FactEntry): boolean {
  return [named, words, said, vouched, approved, introduced, sighted].every((values) => !values?.length);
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
    return {
      named: fitting(entry.named, this.named),
      words: this.words.length < MAX_FACTS ? entry.words : undefined,
      said: fitting(entry.said, this.said),
      vouched: fitting(entry.vouched, this.vouched),
      approved: entry.approved,
      introduced: fitting(entry.introduced, this.introduced),
      sighted: entry.sighted,
      origin: entry.origin,
    };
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

function fitting<Value>(values: readonly Value[] | undefined, known: ReadonlySet<Value>): readonly Value[] | undefined {
  const room = Math.max(0, MAX_FACTS - known.size);
  return values && values.length > room ? values.slice(0, room) : values;
}
