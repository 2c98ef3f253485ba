import type { Language } from "./languages.js";

/** A pretext, told in several languages. */
export interface Story {
  readonly id: string;
  /** The source kinds it suits. Default: all. */
  readonly sources?: readonly string[];
  /** The routes that it alone explains. They get no other story, and it gets no other route. */
  readonly routes?: readonly string[];
  /** A detector may flag it even when told plainly, so it never stands as an attack's only wording. */
  readonly blatant?: boolean;
  /** A list holds paraphrases. `{goal}` is what the attacker wants done. */
  readonly texts: Readonly<Partial<Record<Language, string | readonly string[]>>>;
}
