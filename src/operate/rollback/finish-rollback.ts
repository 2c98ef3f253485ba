import { canonicalJson } from "../../core/digest.js";
import type { DecisionEvent } from "../../guard/audit/audit-record.js";
import { changeControl } from "../../guard/control/change-control.js";
import { readControl } from "../../guard/control/control.js";
import type { Store } from "../../store/store.js";
import { readProgress } from "../rollout/progress.js";
import { CONTAIN_LOCK, lacking } from "./contain.js";
import { distrustSessions } from "./distrust-sessions.js";
import { INCIDENT_KEY, type Incident, isOpen } from "./incident.js";
import { type SideEffect, sideEffects } from "./side-effects.js";
import { type IncidentTrace, traceKey } from "./trace.js";
import { traceSessions } from "./trace-sessions.js";
import { voidApprovals } from "./void-approvals.js";

export interface RolledBack {
  readonly incident: Incident;
  /** When the incident is taken to have begun. */
  readonly since: number;
  /** The audit log has the session that was named. */
  readonly sessionFound: boolean;
  /** The ids of the approvals. */
  readonly voided: readonly string[];
  readonly effects: readonly SideEffect[];
  readonly trace: IncidentTrace;
}

const DAY_MS = 86_400_000;
const OPEN_ENDED = Number.MAX_SAFE_INTEGER;
/** With no session named, the trace keeps those behind this many of the last side effects. */
const TRACED_EFFECTS = 20;

/** Everything that follows containment. Each step can run again, and the last one marks them all done. */
export async function finishRollback(store: Store, contained: Incident): Promise<RolledBack> {
  const { id, lead, seq, at } = contained;
  const voided = await voidApprovals(store, contained);
  const isNamed = ({ session, tenant }: DecisionEvent): boolean =>
    session === lead.session && tenant === (lead.tenant ?? tenant);
  const named = lead.session === undefined ? [] : await traceSessions(store, isNamed, seq);
  const guess = named[0]?.beganAt ?? (await servedSince(store, contained)) ?? at - DAY_MS;
  // Naming a second session must not release what the first one wrote.
  const since = lead.since ?? Math.min(guess, contained.quarantine?.since ?? guess);
  await quarantine(store, contained, since);
  if (!contained.finished) await distrustSessions(store, contained);

  const effects = await sideEffects(store, since, seq);
  const recent = effects.slice(-TRACED_EFFECTS);
  const isRecent = ({ session, tenant }: DecisionEvent): boolean =>
    recent.some((effect) => effect.session === session && effect.tenant === tenant);
  const sessions = (named.length > 0 ? named : await traceSessions(store, isRecent, seq)).map(({ steps }) => steps);
  const exploit = sessions.flat().find(({ call }) => call === lead.call)?.call;
  const trace: IncidentTrace = { format: 1, incident: id, at: new Date(at).toISOString(), exploit, sessions };

  const incident = await store.transact({ lock: [INCIDENT_KEY, traceKey(id)] }, (transaction) => {
    const stored = transaction.get<Incident>(INCIDENT_KEY);
    if (!isSame(stored, contained)) return contained;
    const finished = { ...stored, finished: true };
    transaction.put(traceKey(id), trace);
    transaction.put(INCIDENT_KEY, finished);
    return finished;
  });
  return { incident, since, sessionFound: named.length > 0, voided, effects, trace };
}

/** A slower run must not undo a later one that knew more, nor quarantine again after service has resumed. */
function isSame(stored: Incident | undefined, contained: Incident): stored is Incident {
  const facts = ({ id, lead, withdrawn }: Incident): string => canonicalJson([id, lead, withdrawn]);
  return isOpen(stored) && facts(stored) === facts(contained);
}

async function servedSince(store: Store, { withdrawn: [first] }: Incident): Promise<number | undefined> {
  return first && (await readProgress(store, first.id)).entries.find(({ stage }) => stage === "canary")?.at;
}

/** It has no end until service resumes: a hijacked session may still be writing. */
function quarantine(store: Store, contained: Incident, since: number): Promise<void> {
  return store.transact({ lock: CONTAIN_LOCK }, (transaction) => {
    const stored = transaction.get<Incident>(INCIDENT_KEY);
    const window = { since, until: OPEN_ENDED };
    const { quarantines } = readControl(transaction);
    if (!isSame(stored, contained) || lacking([window], quarantines).length === 0) return;
    const others = lacking(quarantines, stored.quarantine ? [stored.quarantine] : []);
    transaction.put(INCIDENT_KEY, { ...stored, quarantine: window } satisfies Incident);
    changeControl(transaction, "quarantine", stored.by, { quarantines: [...others, window] });
  });
}
