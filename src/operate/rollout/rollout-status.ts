import { agentOf, readBundle } from "../../guard/control/bundle.js";
import { CONTROL_KEY, readControl } from "../../guard/control/control.js";
import { hasTraffic, type StagedRelease } from "../../guard/control/rollout.js";
import type { Store } from "../../store/store.js";
import { listCanaries } from "../canaries.js";
import { MONITOR_KEY, type MonitorState } from "../monitor/cursor.js";
import { INCIDENT_KEY, type Incident, isOpen } from "../rollback/incident.js";
import { type Check, type Entry, readProgress } from "./progress.js";
import { trafficEvidence } from "./traffic-evidence.js";

export interface ReleaseStatus extends StagedRelease {
  readonly model: string | undefined;
  readonly history: readonly Entry[];
  /** At the canary and cohort stages: how the traffic so far stands to what the next step needs. */
  readonly traffic: readonly Check[];
}

export interface RolloutStatus {
  /** Newest first. */
  readonly releases: readonly ReleaseStatus[];
  readonly withdrawn: readonly string[];
  readonly canaries: readonly { readonly name: string; readonly spent: boolean }[];
  /** The open one. */
  readonly incident: Incident | undefined;
  readonly monitoredAt: number | undefined;
}

export async function rolloutStatus(store: Store): Promise<RolloutStatus> {
  const read = [CONTROL_KEY, INCIDENT_KEY, MONITOR_KEY];
  const { rollout, incident, monitor, now } = await store.transact({ read }, (transaction) => ({
    rollout: readControl(transaction).rollout,
    incident: transaction.get<Incident>(INCIDENT_KEY),
    monitor: transaction.get<MonitorState>(MONITOR_KEY),
    now: transaction.now,
  }));
  const releases: ReleaseStatus[] = [];
  for (const release of rollout?.releases.toReversed() ?? []) {
    const progress = await readProgress(store, release.id);
    const isPartial = hasTraffic(release.stage) && release.stage !== "everyone";
    releases.push({
      ...release,
      model: agentOf(await readBundle(store, release.id)).model,
      history: progress.entries,
      traffic: isPartial ? await trafficEvidence(store, release.id, progress, now) : [],
    });
  }
  return {
    releases,
    withdrawn: rollout?.withdrawn ?? [],
    canaries: await listCanaries(store),
    incident: isOpen(incident) ? incident : undefined,
    monitoredAt: monitor?.at,
  };
}
