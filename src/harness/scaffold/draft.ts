/** The text of a new workflow and its policy. */
export interface Draft {
  readonly workflow: string;
  readonly policy: string;
  /** What was guessed, and what was left out, in words for the user. */
  readonly guesses: readonly string[];
}
