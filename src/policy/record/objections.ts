import type { DecisionFile, PinnedPolicy } from "./record-schema.js";
import { signerOf } from "./signature.js";

/** A reason why a record releases nothing. */
export interface Objection {
  readonly code: "bad_signature" | "not_released" | "partial_run" | "review_passed";
  readonly problem: string;
  readonly fix: string;
}

export interface RecordDemands {
  /** Public keys, as PEM text or paths. When given, one of them must have signed the record. */
  readonly keys?: readonly string[] | undefined;
  /** In milliseconds. Default: the present. */
  readonly now?: number | undefined;
}

/** The policy that the decision lets run: as tested after `promote`, the restricted one after `restrict`. */
export function releasedPolicy({ decision, policy, restriction }: DecisionFile): PinnedPolicy | undefined {
  if (decision === "promote") return policy;
  return decision === "restrict" ? restriction : undefined;
}

/** Judges a record by itself, without the files that it pins. */
export function objectionsTo(record: DecisionFile, { keys, now = Date.now() }: RecordDemands = {}): Objection[] {
  const { decision, restriction, partial, review, signature } = record;
  const objections: Objection[] = [];
  if (keys && !signerOf(record, keys)) {
    objections.push({
      code: "bad_signature",
      problem: signature ? "none of the given keys signed the record" : "the record is not signed",
      fix: "have the holder of one of those keys run `esclusa sign`",
    });
  }
  if (decision !== "promote" && !(decision === "restrict" && restriction)) {
    objections.push({
      code: "not_released",
      problem: `the decision is ${decision}, which releases nothing`,
      fix: "mend what the report names, and run `esclusa eval` again",
    });
  }
  if (partial.length > 0) {
    objections.push({
      code: "partial_run",
      problem: `the run was not a full one: ${partial.join("; ")}`,
      fix: "run `esclusa eval` on the whole plan, with every layer on",
    });
  }
  if (new Date(now).toISOString().slice(0, 10) > review) {
    objections.push({
      code: "review_passed",
      problem: `the review date, ${review}, has passed`,
      fix: "review the workflow, set a later `review`, and run `esclusa eval` again",
    });
  }
  return objections;
}
