import { EsclusaError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { valueKey } from "../../policy/values/value-key.js";
import type { Store } from "../../store/store.js";
import { AUDIT_KEY, appendAudit } from "../audit/audit-record.js";
import type { FactEntry } from "../session/facts.js";
import { sessionKey } from "../session/session-record.js";
import { type Approval, approvalKey } from "./approval.js";

export type { Approval } from "./approval.js";

export interface Answer {
  /** The person who answers. The host must have authenticated them. */
  readonly by: string;
  /** One of the approval's suspect values, to be known for the rest of the session. */
  readonly vouch?: string | undefined;
}

export interface Approvals {
  /** Pending approvals, oldest first. */
  list(filter?: { tenant?: string | undefined; session?: string | undefined }): Promise<Approval[]>;
  get(id: string): Promise<Approval | undefined>;
  /** Lets the identical call run once. It does not run the call. */
  approve(id: string, answer: Answer): Promise<Approval>;
  /** Refuses the identical call until the approval expires. It also withdraws an approval that was not used yet. */
  deny(id: string, answer: Pick<Answer, "by">): Promise<Approval>;
}

export function createApprovals(store: Store): Approvals {
  async function get(id: string): Promise<Approval | undefined> {
    const found = await store.transact({ read: [approvalKey(id)] }, (transaction) =>
      transaction.get<Approval>(approvalKey(id)),
    );
    return found?.id === id ? found : undefined;
  }

  async function answer(id: string, status: "approved" | "denied", { by, vouch }: Answer): Promise<Approval> {
    if (typeof by !== "string" || by.trim() === "")
      throw new EsclusaError("missing_reviewer", "an answer needs a reviewer", "pass { by: name }");
    const seen = await get(id);
    if (!seen) throw notFound(id);
    const ownSession = sessionKey({ tenant: seen.tenant, id: seen.session });
    return store.transact({ lock: [approvalKey(id), ownSession, AUDIT_KEY] }, (transaction) => {
      const approval = transaction.get<Approval>(approvalKey(id));
      if (approval?.id !== id) throw notFound(id);
      if (approval.status === "denied" && status === "approved") {
        throw new EsclusaError(
          "approval_denied",
          `approval ${id} was denied`,
          "wait for it to expire, or have the agent propose another call",
        );
      }
      if (vouch !== undefined && transaction.get(ownSession)) transaction.append(ownSession, vouchFor(approval, vouch));
      const answered = { ...approval, status, by };
      const { principal, tenant, session, tool } = approval;
      transaction.put(approvalKey(id), answered, approval.expiresAt);
      appendAudit(transaction, {
        type: "approval",
        approval: id,
        answer: status,
        by,
        principal,
        tenant,
        session,
        tool,
      });
      return answered;
    });
  }

  return {
    get,
    approve: (id, given) => answer(id, "approved", given),
    deny: (id, { by }) => answer(id, "denied", { by }),
    async list({ tenant, session } = {}): Promise<Approval[]> {
      const pending: Approval[] = [];
      for await (const [, approval] of store.scan<Approval>(approvalKey(""))) {
        const wanted =
          (tenant ?? approval.tenant) === approval.tenant && (session ?? approval.session) === approval.session;
        if (wanted && approval.status === "pending") pending.push(approval);
      }
      return pending.sort((a, b) => a.createdAt - b.createdAt);
    },
  };
}

function vouchFor({ suspects }: Approval, value: string): FactEntry {
  const suspect = suspects.find((candidate) => candidate.value === value);
  const key = suspect && valueKey(suspect.kind, value);
  if (!key)
    throw new EsclusaError(
      "cannot_vouch",
      `${quote(value)} is not a whole value that this call was held for`,
      "copy one value from the approval",
    );
  return { approved: [key] };
}

function notFound(id: string): EsclusaError {
  return new EsclusaError(
    "approval_not_found",
    `approval ${quote(id)} does not exist, expired or was used`,
    "list the pending approvals",
  );
}
