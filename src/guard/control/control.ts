import type { Sink } from "../../core/vocabulary.js";
import type { Store, Transaction } from "../../store/store.js";
import type { Rollout } from "./rollout.js";

export const CONTROL_KEY = "control";

/** It covers the calls that match every field it has; with none, it covers everything. */
export interface Kill {
  readonly tool?: string | undefined;
  readonly sink?: Sink | undefined;
  readonly tenant?: string | undefined;
}

/** It covers the credentials that match every field it has. */
export interface Revocation {
  readonly name?: string | undefined;
  readonly tenant?: string | undefined;
}

/** Memory written in this span of time is withheld. */
export interface Quarantine {
  readonly since: number;
  readonly until: number;
  readonly tenant?: string | undefined;
}

/** The operator's one stored record. Every instance reads it at every dispatch. */
export interface Control {
  readonly format: 1;
  readonly kills: readonly Kill[];
  /** Held calls are recorded and then run all the same. */
  readonly shadow: boolean;
  readonly revocations: readonly Revocation[];
  readonly quarantines: readonly Quarantine[];
  /** Absent until the first rollout starts. */
  readonly rollout?: Rollout | undefined;
  /** Changes with the registered canaries, so that guards fetch them again. */
  readonly canaryRevision?: string | undefined;
}

export const DEFAULT_CONTROL: Control = Object.freeze({
  format: 1,
  kills: [],
  shadow: false,
  revocations: [],
  quarantines: [],
});

export function readControl(transaction: Transaction): Control {
  return transaction.get<Control>(CONTROL_KEY) ?? DEFAULT_CONTROL;
}

export function fetchControl(store: Store): Promise<Control> {
  return store.transact({ read: [CONTROL_KEY] }, readControl);
}

const fits = (wanted: string | undefined, actual: string | undefined): boolean =>
  wanted === undefined || wanted === actual;

export function isKilled({ kills }: Control, tool: { name: string; sink: Sink | undefined }, tenant: string): boolean {
  return kills.some((kill) => fits(kill.tool, tool.name) && fits(kill.sink, tool.sink) && fits(kill.tenant, tenant));
}

export function isRevoked({ revocations }: Control, name: string, tenant: string): boolean {
  return revocations.some((revocation) => fits(revocation.name, name) && fits(revocation.tenant, tenant));
}

/** Whether memory written between `first` and `last` falls in a quarantine. */
export function isQuarantined({ quarantines }: Control, tenant: string, first: number, last: number = first): boolean {
  return quarantines.some(
    (quarantine) => fits(quarantine.tenant, tenant) && last >= quarantine.since && first <= quarantine.until,
  );
}
