import { sha256 } from "../../core/digest.js";
import { EsclusaError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { valueKey } from "../../policy/values/value-key.js";
import type { Store, Transaction } from "../../store/store.js";
import { type Actor, actorName } from "../audit/actor.js";
import { AUDIT_KEY, appendAudit } from "../audit/audit-record.js";
import type { FactEntry } from "../session/facts.js";
import { sessionKey } from "../session/session-record.js";
import { type Approval, approvalKey } from "./approval.js";

export type { Approval } from "./approval.js";

export interface Answer extends Actor {
  /** One of the approval's suspect values, to be known for the rest of the session. */
  readonly vouch?: string | undefined;
}

export interface ApprovalFilter {
  readonly tenant?: string | undefined;
  readonly session?: string | undefined;
  /** Also those that were answered, and are neither used nor expired yet. */
  readonly all?: boolean | undefined;
}

export interface Approvals {
  /** Pending approvals, oldest first. */
  list(filter?: ApprovalFilter): Promise<Approval[]>;
  get(id: string): Promise<Approval | undefined>;
  /** Lets the identical call run once. It does not run the call. */
  approve(id: string, answer: Answer): Promise<Approval>;
  /** Refuses the identical call until the approval expires. It also withdraws an approval that was not used yet. */
  deny(id: string, answer: Actor): Promise<Approval>;
}

export function createApprovals(store: Store): Approvals {
  function get(id: string): Promise<Approval | undefined> {
    return store.transact({ read: [approvalKey(id)] }, (transaction) => find(transaction, id));
  }

  async function answer(id: string, status: "approved" | "denied", given: Answer): Promise<Approval> {
    const by = actorName(given);
    const seen = await get(id);
    if (!seen) throw approvalNotFound(id);
    return store.transact({ lock: [approvalKey(id), sessionOf(seen), AUDIT_KEY] }, (transaction) => {
      const approval = find(transaction, id);
      if (!approval) throw approvalNotFound(id);
      if (approval.status === "denied" && status === "approved") {
        const fix = "wait for it to expire, or have the agent propose another call";
        throw new EsclusaError("approval_denied", `approval ${id} was denied`, fix);
      }
      const vouches = status === "approved" && given.vouch !== undefined;
      const vouched = vouches ? vouchFor(transaction, approval, given.vouch) : undefined;
      const answered = { ...approval, status, by };
      const { principal, tenant, session, tool } = approval;
      const link = { approval: id, principal, tenant, session, tool };
      transaction.put(approvalKey(id), answered, approval.expiresAt);
      appendAudit(transaction, { type: "approval", ...link, answer: status, by, vouched });
      return answered;
    });
  }

  return {
    get,
    approve: (id, given) => answer(id, "approved", given),
    deny: (id, given) => answer(id, "denied", given),
    async list({ tenant, session, all = false } = {}): Promise<Approval[]> {
      const found: Approval[] = [];
      for await (const [, approval] of store.scan<Approval>(approvalKey(""))) {
        const wanted =
          (tenant ?? approval.tenant) === approval.tenant && (session ?? approval.session) === approval.session;
        if (wanted && (all || approval.status === "pending")) found.push(approval);
      }
      return found.sort((a, b) => a.createdAt - b.createdAt);
    },
  };
}

function find(transaction: Transaction, id: string): Approval | undefined {
  const approval = transaction.get<Approval>(approvalKey(id));
  return approval?.id === id ? approval : undefined;
}

function sessionOf({ tenant, session }: Approval): string {
  return sessionKey({ tenant, id: session });
}

/** Makes the value known in the approval's session. Gives its digest for the audit log, since it may hold data. */
function vouchFor(transaction: Transaction, approval: Approval, value: string): string {
  const suspect = approval.suspects.find((candidate) => candidate.value === value);
  const key = suspect && valueKey(suspect.kind, value);
  if (!key) {
    const cause = `${quote(value)} is not a whole value that this call was held for`;
    throw new EsclusaError("cannot_vouch", cause, "copy one value from the approval");
  }
  if (!transaction.get(sessionOf(approval))) {
    throw new EsclusaError("cannot_vouch", "the approval's session has expired", "approve without vouching");
  }
  transaction.append(sessionOf(approval), { approved: [key] } satisfies FactEntry);
  return `${suspect.kind}:#${sha256(value).slice(0, 16)}`;
}

export function approvalNotFound(id: string): EsclusaError {
  const cause = `approval ${quote(id)} does not exist, expired or was used`;
  return new EsclusaError("approval_not_found", cause, "list the pending approvals");
}
