import { sha256 } from "../../core/digest.js";
import type { JsonObject } from "../../core/json.js";
import type { DataClass, Layer, Sink } from "../../core/vocabulary.js";
import type { Transaction } from "../../store/store.js";

export const AUDIT_KEY = "audit";

/** Ties the records of one call together. */
export interface CallLink {
  readonly call: string;
  readonly request?: string | undefined;
  readonly principal: string;
  readonly tenant: string;
  readonly session: string;
  readonly tool: string;
}

export interface DecisionEvent extends CallLink {
  readonly type: "decision";
  readonly sink?: Sink | undefined;
  /** Targets and resources as `kind:value`. One that might hold data appears as `kind:#digest`. */
  readonly resources: readonly string[];
  /** For a sink: why the values of each target argument were known. */
  readonly targets?: Readonly<Record<string, string[]>> | undefined;
  /** The digest of the arguments. */
  readonly proposal: string;
  readonly args?: JsonObject | undefined;
  readonly policy: string;
  readonly release?: number | undefined;
  readonly decision: "allow" | "confirm" | "deny";
  readonly reason: string;
  readonly layer?: Layer | undefined;
  readonly approval?: string | undefined;
  readonly tainted: boolean;
  readonly class: DataClass;
  /** The call was held, and ran because of shadow mode. */
  readonly shadow?: true | undefined;
  /** The call carried this canary and did not run. `passed`: the policy would have let it. */
  readonly canary?: { readonly name: string; readonly passed: boolean } | undefined;
}

export interface ResultEvent extends CallLink {
  readonly type: "result";
  readonly status: "done" | "failed" | "withheld";
  /** The digest of the result. */
  readonly result?: string | undefined;
  readonly reason?: string | undefined;
}

export interface ApprovalEvent extends Omit<CallLink, "call"> {
  readonly type: "approval";
  readonly approval: string;
  readonly answer: "approved" | "denied";
  readonly by: string;
  /** The value that the person also vouched for, as `kind:#digest`. */
  readonly vouched?: string | undefined;
}

/** A person's finding on an effect of unknown outcome. */
export interface SettlementEvent extends CallLink {
  readonly type: "settlement";
  readonly happened: boolean;
  readonly by: string;
  readonly note?: string | undefined;
}

export interface ControlEvent {
  readonly type: "control";
  readonly action: string;
  readonly by: string;
  readonly changed: unknown;
}

export type AuditEvent = DecisionEvent | ResultEvent | ApprovalEvent | SettlementEvent | ControlEvent;
export type AuditRecord = AuditEvent & {
  readonly format: 1;
  readonly seq: number;
  readonly at: number;
  readonly previous: string;
  readonly hash: string;
};

/** The end of the chain. It is what shows that the newest records were cut off. */
export interface AuditHead {
  readonly length: number;
  readonly hash: string;
}

export const EMPTY_CHAIN: AuditHead = { length: 0, hash: "" };

/** Stores keep key order, so the hash covers the record's own JSON text. */
export function hashRecord(unhashed: object): string {
  return sha256(JSON.stringify(unhashed));
}

/** Adds a record in the caller's transaction, which must lock `AUDIT_KEY`: it is written with the change or not at all. */
export function appendAudit(transaction: Transaction, event: AuditEvent): void {
  const head = transaction.get<AuditHead>(AUDIT_KEY) ?? EMPTY_CHAIN;
  const record = { format: 1, seq: head.length, at: transaction.now, ...event, previous: head.hash };
  const hash = hashRecord(record);
  transaction.put(AUDIT_KEY, { length: head.length + 1, hash } satisfies AuditHead);
  transaction.append(AUDIT_KEY, Object.assign(record, { hash }));
}
