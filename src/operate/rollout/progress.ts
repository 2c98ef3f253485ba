import { z } from "zod";
import { durationSchema } from "../../core/duration.js";
import { EsclusaError } from "../../core/errors.js";
import { AUDIT_KEY, type AuditHead } from "../../guard/audit/audit-record.js";
import type { Stage } from "../../guard/control/rollout.js";
import { readRecord } from "../../store/read-record.js";
import type { Store, Transaction } from "../../store/store.js";

/** What a release must show before it moves on. It is fixed when the rollout starts. */
export const criteriaSchema = z.strictObject({
  calls: z.int().positive().default(100),
  soak: durationSchema.default("1h"),
  maxHeld: z.number().min(0).max(100).default(20),
});
export type Criteria = z.output<typeof criteriaSchema>;

/** One thing that a step asks for, and what was found. */
export interface Check {
  readonly name: string;
  readonly passed: boolean;
  readonly detail: string;
}

export interface Entry {
  readonly stage: Stage;
  readonly at: number;
  /** The length of the audit log at that moment. */
  readonly seq: number;
  readonly by: string;
  readonly evidence: readonly Check[];
}

/** How a release got to its stage. Guards never read it. */
export interface Progress {
  readonly format: 1;
  readonly criteria: Criteria;
  readonly entries: readonly Entry[];
}

export const progressKey = (release: number): string => `progress/${release}`;

export async function readProgress(store: Store, release: number): Promise<Progress> {
  const key = progressKey(release);
  const progress = await readRecord<Progress>(store, key);
  if (progress) return progress;
  throw new EsclusaError("store_damaged", `the history of release ${release} is missing`, "restore it from a backup");
}

/** The present, in time and in the audit log. The transaction must declare `AUDIT_KEY`. */
export function moment(transaction: Transaction): { at: number; seq: number } {
  return { at: transaction.now, seq: transaction.get<AuditHead>(AUDIT_KEY)?.length ?? 0 };
}
