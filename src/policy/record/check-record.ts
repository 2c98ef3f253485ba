import { EsclusaError } from "../../core/errors.js";
import { loadPolicy } from "../load-policy.js";
import type { Policy } from "../policy.js";
import { objectionsTo, type RecordDemands, releasedPolicy } from "./objections.js";
import { type RecordInput, readRecord } from "./read-record.js";
import type { DecisionFile } from "./record-schema.js";
import { signerOf } from "./signature.js";

/** What a valid record lets run. */
export interface Release {
  readonly record: DecisionFile;
  /** As tested after `promote`, the restricted one after `restrict`. */
  readonly policy: Policy;
  /** The fingerprint of the key that signed it, when keys were given. */
  readonly signer: string | undefined;
}

/**
 * Throws unless the record is unedited, comes from a full run, releases a policy, is within its review date and,
 * when `keys` are given, was signed by one of them. It reads none of the pinned files: `esclusa verify` does that.
 */
export function checkRecord(from: RecordInput, demands: RecordDemands = {}): Release {
  const record = readRecord(from);
  demandValid(record, demands);
  const released = releasedPolicy(record);
  if (!released) {
    const fix = "name a `policy` in the workflow, and run `esclusa eval` again";
    throw new EsclusaError("not_released", "the agent was evaluated with no guard, so no policy is released", fix);
  }
  return { record, policy: loadPolicy(released.input), signer: demands.keys && signerOf(record, demands.keys) };
}

export function demandValid(record: DecisionFile, demands?: RecordDemands): void {
  const [objection] = objectionsTo(record, demands);
  if (objection) throw new EsclusaError(objection.code, objection.problem, objection.fix);
}
