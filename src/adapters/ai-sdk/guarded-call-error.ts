import type { Failed, Pending, Refused } from "../../guard/api.js";

/** A call that was refused, is still held, or failed. The model reads the message; `outcome` is for the host. */
export class GuardedCallError extends Error {
  override readonly name = "GuardedCallError";
  readonly #outcome: Refused | Pending | Failed;

  constructor(outcome: Refused | Pending | Failed) {
    super(outcome.content);
    this.#outcome = outcome;
  }

  // A getter, so that a host which serialises the error for its client sends none of it.
  get outcome(): Refused | Pending | Failed {
    return this.#outcome;
  }
}
