import { randomUUID } from "node:crypto";
import type { Policy } from "../../policy/policy.js";
import type { Spent } from "../layers/budget.js";
import { recordKey } from "../record-key.js";
import { limitsOf, type Scope } from "./grant.js";
import { CLEAN, joinLabels, type Label } from "./label.js";

export interface Identity {
  readonly id: string;
  readonly principal: string;
  readonly tenant: string;
}

/** The small part of a session, rewritten on each step. What grows is in its log of facts. */
export interface SessionRecord {
  readonly format: 1;
  /** Changes when the session is made anew, so that no process keeps facts from the old one. */
  readonly epoch: string;
  readonly principal: string;
  readonly tenant: string;
  readonly label: Label;
  readonly scope: Scope;
  readonly spent: Readonly<Record<string, Spent>>;
  /** Requests to a person that have led to no call, and when that count ends. */
  readonly asked?: { readonly count: number; readonly endsAt: number } | undefined;
  /** The screen flagged something. */
  readonly flagged: boolean;
  /** The guard has seen a model turn. */
  readonly begun: boolean;
}

/** Outlives the session, so that an expired one cannot come back clean, unlimited or as someone else's. */
export interface SessionMarker {
  readonly principal: string;
  readonly limits: Scope;
  readonly expiresAt: number;
}

export const sessionKey = ({ tenant, id }: Pick<Identity, "tenant" | "id">): string => recordKey("session", tenant, id);
export const markerKey = ({ tenant, id }: Identity): string => recordKey("marker", tenant, id);

export function newSession(policy: Policy, { principal, tenant }: Identity, scope: Scope): SessionRecord {
  const label = { ...CLEAN, tainted: policy.user === "untrusted" };
  return {
    format: 1,
    epoch: randomUUID(),
    principal,
    tenant,
    label,
    scope,
    spent: {},
    // A key added later would slow each step's copy of this object.
    asked: undefined,
    flagged: false,
    begun: false,
  };
}

/** History that the guard never saw may hold anything. */
export function asLost(policy: Policy, session: SessionRecord): SessionRecord {
  const label = joinLabels(session.label, { tainted: true, class: policy.highestClass, readers: [] });
  return { ...session, label, scope: limitsOf(session.scope), begun: true };
}
