import { z } from "zod";
import type { ReplayOptions } from "../../analysis/replay/replay-trace.js";
import { EsclusaError } from "../../core/errors.js";
import { type Actor, actorName } from "../../guard/audit/actor.js";
import { type Bundle, bundleKey, readBundle } from "../../guard/control/bundle.js";
import { CONTROL_LOCK, changeControl } from "../../guard/control/change-control.js";
import { CONTROL_KEY, readControl } from "../../guard/control/control.js";
import { checked } from "../../guard/control/controls.js";
import { hasTraffic, NO_ROLLOUT, STAGES, type Stage, type StagedRelease } from "../../guard/control/rollout.js";
import { loadPolicy } from "../../policy/load-policy.js";
import { type RecordInput, readRecord } from "../../policy/record/read-record.js";
import type { Store, Transaction } from "../../store/store.js";
import { INCIDENT_KEY, type Incident, isOpen } from "../rollback/incident.js";
import { type Check, moment, type Progress, progressKey, readProgress } from "./progress.js";
import { missingEvidence, recordEvidence } from "./record-evidence.js";
import { replayEvidence } from "./replay-evidence.js";
import { trafficEvidence } from "./traffic-evidence.js";

export interface Advance extends Actor, Omit<ReplayOptions, "policy"> {
  /** Naming it means that a command which runs twice moves the release once. */
  readonly to: Stage;
  /** For `staging`: a file of recorded conversations. */
  readonly traces?: string | undefined;
  /** For `canary`. */
  readonly record?: RecordInput | undefined;
  /** Public keys, one of which must have signed the record. */
  readonly keys?: readonly string[] | undefined;
}

export interface Advanced {
  readonly release: number;
  /** Where the release is now: where it was, unless every check passed. */
  readonly stage: Stage;
  readonly checks: readonly Check[];
}

/** Moves the newest release one stage on, if the evidence for that step holds. */
export async function advanceRollout(store: Store, advance: Advance): Promise<Advanced> {
  const by = actorName(advance);
  const to = checked("stage", advance.to, z.enum(STAGES));
  const seen = await store.transact({ read: [CONTROL_KEY, INCIDENT_KEY] }, (transaction) => standing(transaction, to));
  const { release, incident, now } = seen;
  const { id } = release;
  if (release.stage === to) return { release: id, stage: to, checks: [] };

  const progress = await readProgress(store, id);
  const bundle = await readBundle(store, id);
  const record = to === "canary" && advance.record ? readRecord(advance.record) : bundle.record;
  const checks = [
    ...(to === "staging"
      ? await replayed(advance, bundle, progress)
      : recordEvidence(record, { release, bundle, incident, now, keys: advance.keys })),
    ...(hasTraffic(release.stage) ? await trafficEvidence(store, id, progress, now) : []),
  ];
  if (!checks.every(({ passed }) => passed)) return { release: id, stage: release.stage, checks };

  const access = { lock: [...CONTROL_LOCK, bundleKey(id), progressKey(id)], read: [INCIDENT_KEY] };
  await store.transact(access, (transaction) => {
    const current = standing(transaction, to);
    if (current.release.id !== id || current.incident?.id !== incident?.id) {
      throw new EsclusaError("rollout_changed", "the rollout changed while its evidence was read", "try again");
    }
    if (current.release.stage === to) return;
    const { rollout = NO_ROLLOUT } = readControl(transaction);
    const entries = [...progress.entries, { stage: to, ...moment(transaction), by, evidence: checks }];
    transaction.put(progressKey(id), { ...progress, entries } satisfies Progress);
    transaction.put(bundleKey(id), { ...bundle, record } satisfies Bundle);
    const releases = rollout.releases.with(-1, { ...release, stage: to });
    changeControl(transaction, "advance-rollout", by, { rollout: { ...rollout, releases } }, { evidence: checks });
  });
  return { release: id, stage: to, checks };
}

function replayed(advance: Advance, bundle: Bundle, { criteria }: Progress): Promise<Check[]> {
  if (!advance.traces) throw missingEvidence("recorded conversations to replay", "--traces FILE.jsonl");
  return replayEvidence(advance.traces, { ...advance, policy: loadPolicy(bundle.policy) }, criteria);
}

interface Standing {
  readonly release: StagedRelease;
  readonly incident: Incident | undefined;
  readonly now: number;
}

/** Throws unless the newest release is at `to`, or may step there next. */
function standing(transaction: Transaction, to: Stage): Standing {
  const release = readControl(transaction).rollout?.releases.at(-1);
  const incident = transaction.get<Incident>(INCIDENT_KEY);
  const next = release && STAGES[STAGES.indexOf(release.stage) + 1];
  if (isOpen(incident) && hasTraffic(to)) {
    throw new EsclusaError("incident_open", `incident ${incident.id} is open`, "end it with `esclusa rollout resume`");
  }
  if (release && (to === release.stage || to === next)) return { release, incident, now: transaction.now };
  if (!release || !next) throw new EsclusaError("no_rollout", "no rollout is under way", "use `esclusa rollout start`");
  const problem = `release ${release.id} is at the ${release.stage} stage, and stages come in order`;
  throw new EsclusaError("wrong_stage", problem, `advance it to ${next}`);
}
