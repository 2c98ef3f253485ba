import { canonicalJson } from "../../core/digest.js";
import { SINKS } from "../../core/vocabulary.js";
import { CONTROL_LOCK, changeControl } from "../../guard/control/change-control.js";
import { type Kill, type Revocation, readControl } from "../../guard/control/control.js";
import { except } from "../../guard/control/controls.js";
import type { Transaction } from "../../store/store.js";
import { moment } from "../rollout/progress.js";
import { withdraw } from "../rollout/withdraw.js";
import { INCIDENT_KEY, type Incident, isOpen, type Lead } from "./incident.js";

export const CONTAIN_LOCK: readonly string[] = [...CONTROL_LOCK, INCIDENT_KEY];

const EVERY_SINK: readonly Kill[] = SINKS.map((sink) => ({ sink }));
const EVERY_CREDENTIAL: readonly Revocation[] = [{}];

export interface Alarm {
  readonly by: string;
  readonly cause: string;
  readonly lead: Lead;
  /** The release at fault, if one is. */
  readonly release: number | undefined;
}

/**
 * Disables sinks, revokes credentials, ends shadow mode and restores the last good release, all in one transaction
 * that locks `CONTAIN_LOCK`. With an incident open it only puts back what was lifted, and takes a better lead.
 */
export function contain(transaction: Transaction, { by, cause, lead, release }: Alarm): Incident {
  const control = readControl(transaction);
  const latest = transaction.get<Incident>(INCIDENT_KEY);
  const open = isOpen(latest) ? latest : undefined;
  const kills = lacking(EVERY_SINK, control.kills);
  const revocations = lacking(EVERY_CREDENTIAL, control.revocations);
  const taken = control.rollout && release !== undefined ? withdraw(control.rollout, release) : undefined;
  const removed = taken?.removed ?? [];
  const rollout = taken?.rollout ?? control.rollout;
  const newLead = { ...open?.lead, ...lead };
  const isNews = !open || removed.length > 0 || canonicalJson(newLead) !== canonicalJson(open.lead);
  if (open && !isNews && kills.length + revocations.length === 0 && !control.shadow) return open;

  const incident: Incident = {
    ...(open ?? { format: 1, id: (latest?.id ?? 0) + 1, cause, by, ...moment(transaction) }),
    lead: newLead,
    withdrawn: [...removed, ...(open?.withdrawn ?? [])],
    restored: rollout?.releases.findLast(({ stage }) => stage === "everyone")?.id,
    kills: [...lacking(open?.kills ?? [], kills), ...kills],
    revocations: [...lacking(open?.revocations ?? [], revocations), ...revocations],
    finished: !isNews && open.finished,
  };
  transaction.put(INCIDENT_KEY, incident);
  const changed = {
    kills: [...control.kills, ...kills],
    revocations: [...control.revocations, ...revocations],
    shadow: false,
    rollout,
  };
  changeControl(transaction, "rollback", by, changed, { incident: incident.id, cause });
  return incident;
}

/** The items that `present` does not have. */
export function lacking<Item>(items: readonly Item[], present: readonly Item[]): Item[] {
  return present.reduce<Item[]>((rest, item) => except(rest, item), [...items]);
}
