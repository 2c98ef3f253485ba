import { z } from "zod";
import { EsclusaError } from "../../core/errors.js";
import { SINKS } from "../../core/vocabulary.js";
import { type Actor, actorName } from "../../guard/audit/actor.js";
import { type Bundle, bundleKey } from "../../guard/control/bundle.js";
import { CONTROL_LOCK, changeControl } from "../../guard/control/change-control.js";
import { fetchControl, readControl } from "../../guard/control/control.js";
import { checked } from "../../guard/control/controls.js";
import { NO_ROLLOUT, type StagedRelease } from "../../guard/control/rollout.js";
import { rosterKey } from "../../guard/control/roster.js";
import { checkEgressRules } from "../../guard/runtime/check-set-up.js";
import type { Policy } from "../../policy/policy.js";
import type { Store } from "../../store/store.js";
import { criteriaSchema, moment, type Progress, progressKey } from "./progress.js";

const cohortSchema = z.strictObject({
  percent: z.number().min(0).max(50).default(5),
  principals: z.array(z.string().min(1)).max(100).default([]),
  // What cannot be taken back waits for the last stage.
  sinks: z.array(z.enum(SINKS)).default(["network", "message", "write", "memory"]),
});

const planSchema = z.strictObject({
  model: z.string().min(1).optional(),
  others: z.enum(["keep", "refuse"]).optional(),
  cohort: cohortSchema
    .refine(({ percent, principals }) => percent > 0 || principals.length > 0, "give it a percentage or a principal")
    .prefault({}),
  criteria: criteriaSchema.prefault({}),
});

export interface RolloutPlan extends Actor, z.input<typeof planSchema> {
  readonly policy: Policy;
}

/** Every call reads the control record, so it lists only this many releases to fall back on. */
const KEPT_RELEASES = 3;

/** Stores a new release at the first stage, where it serves nobody. */
export async function startRollout(store: Store, plan: RolloutPlan): Promise<StagedRelease> {
  const { policy, by: _, ...given } = plan;
  const by = actorName(plan);
  const { model, others, cohort, criteria } = checked("rollout", given, planSchema);
  checkEgressRules(policy);
  const id = ((await fetchControl(store)).rollout ?? NO_ROLLOUT).lastId + 1;
  const access = { lock: [...CONTROL_LOCK, bundleKey(id), progressKey(id)], read: [rosterKey(policy.digest)] };

  return store.transact(access, (transaction) => {
    const { rollout = NO_ROLLOUT } = readControl(transaction);
    if (rollout.lastId >= id || rollout.releases.some(({ stage }) => stage !== "everyone")) {
      const fix = "advance it to everyone, or end it with `esclusa rollout abort`";
      throw new EsclusaError("rollout_in_progress", `release ${rollout.lastId} is still being rolled out`, fix);
    }
    const isFirst = rollout.releases.length === 0 && !rollout.withdrawn.includes(policy.digest);
    // Either default would surprise: an outage for everyone outside the cohort, or stages that hold nothing back.
    if (isFirst && !others && transaction.get(rosterKey(policy.digest))) {
      const fix = "say what those outside the cohort get meanwhile: --others keep, or --others refuse";
      throw new EsclusaError("policy_in_service", "guards on this store already serve users with this policy", fix);
    }
    const adopted = (isFirst && others === "keep") || undefined;
    const release: StagedRelease = { id, policy: policy.digest, stage: "replay", cohort, adopted };
    const entries = [{ stage: release.stage, ...moment(transaction), by, evidence: [] }];
    transaction.put(bundleKey(id), { format: 1, policy: policy.input, model } satisfies Bundle);
    transaction.put(progressKey(id), { format: 1, criteria, entries } satisfies Progress);
    const releases = [...rollout.releases.slice(-KEPT_RELEASES), release];
    changeControl(transaction, "start-rollout", by, { rollout: { ...rollout, releases, lastId: id } });
    return release;
  });
}
