import { EsclusaError } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import type { Layer } from "../../core/vocabulary.js";
import type { Policy } from "../../policy/policy.js";
import { checkRecord, demandValid } from "../../policy/record/check-record.js";
import type { RecordInput } from "../../policy/record/read-record.js";
import { type Grant, parseGrant, type Scope } from "../session/grant.js";
import { excessOf } from "./excess-of.js";

export interface ReleaseOptions {
  /** The path of a decision.json, or the parsed file. */
  readonly record: RecordInput;
  /** Public keys, as PEM text or paths. When given, one of them must have signed the record. */
  readonly keys?: readonly string[] | undefined;
}

/** Throws unless the record releases this very policy. Returns the check for each session that opens. */
export function requireRelease(
  { record: from, keys }: ReleaseOptions,
  policy: Policy,
  without: ReadonlySet<Layer>,
): (scope: Scope) => void {
  const { record, policy: released } = checkRecord(from, { keys });
  if (policy.digest !== released.digest) {
    const fix = record.restriction ? `use ${record.restriction.file}, beside the record` : "run `esclusa eval` on it";
    throw new EsclusaError("policy_not_released", "this is not the policy that the record releases", fix);
  }
  if (without.size > 0) {
    throw new EsclusaError("policy_not_released", "the record is for a guard with every layer on", "remove `without`");
  }
  const evaluated = record.scope.grants.map((grant) => parseGrant(grant as Grant).scope);

  return (scope) => {
    // A process can outlive the review date.
    demandValid(record);
    const excesses = evaluated.map((other) => excessOf(scope, other));
    if (excesses.includes(undefined)) return;
    const cause = `the session's grant is wider than any that was evaluated: ${printable([...new Set(excesses)].join("; "), 400)}`;
    throw new EsclusaError("grant_not_evaluated", cause, "narrow the grant, or give a task of the workflow this one");
  };
}
