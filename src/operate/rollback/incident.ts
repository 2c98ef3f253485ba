import type { Kill, Quarantine, Revocation } from "../../guard/control/control.js";
import type { StagedRelease } from "../../guard/control/rollout.js";
import { readRecord } from "../../store/read-record.js";
import type { Store } from "../../store/store.js";

/** The latest incident. Only one is open at a time. */
export const INCIDENT_KEY = "incident";

/** What is known of how an incident began. */
export interface Lead {
  /** When it began. Default: when the session did, or else when the release began to serve. */
  readonly since?: number | undefined;
  readonly session?: string | undefined;
  readonly tenant?: string | undefined;
  /** The audit log's id of the call that gave it away. */
  readonly call?: string | undefined;
}

export interface Incident {
  readonly format: 1;
  readonly id: number;
  readonly cause: string;
  readonly by: string;
  /** When it was contained, and the length of the audit log then. */
  readonly at: number;
  readonly seq: number;
  readonly lead: Lead;
  readonly withdrawn: readonly StagedRelease[];
  /** The release that took their place. */
  readonly restored: number | undefined;
  /** What the rollback itself set, so that resuming lifts nothing that an operator set. */
  readonly kills: readonly Kill[];
  readonly revocations: readonly Revocation[];
  readonly quarantine?: Quarantine | undefined;
  /** Every step after containment is done. */
  readonly finished: boolean;
  readonly resumed?: { readonly at: number; readonly seq: number } | undefined;
  readonly falseAlarm?: boolean | undefined;
}

export function isOpen(incident: Incident | undefined): incident is Incident & { readonly resumed?: undefined } {
  return incident !== undefined && incident.resumed === undefined;
}

export function readIncident(store: Store): Promise<Incident | undefined> {
  return readRecord<Incident>(store, INCIDENT_KEY);
}
