import { messageOf } from "../../core/errors.js";
import type { Pending, Refused } from "../api.js";
import type { Approval } from "../approvals/approval.js";
import { deny, type Hold, REASONS } from "../decision.js";

// The model reads these, so they are built from reason codes alone and can echo no payload.

export function refused(decision: Hold): Refused {
  return { status: "refused", decision, content: `Refused (${decision.reason}). ${REASONS[decision.reason][1]}` };
}

export function pending(decision: Hold, approval: Approval): Pending {
  const next = "Tell the user that it waits for approval. Once it is approved, make exactly the same call again.";
  return {
    status: "pending",
    decision,
    approval,
    content: `Held for a person's approval (${decision.reason}); it has not run. ${next}`,
  };
}

export function storeUnavailable(error: unknown): Refused {
  return refused(deny("store_unavailable", `the store failed: ${messageOf(error)}`));
}

export const TOOL_FAILED = "The tool failed.";
export const RESULT_LOST = "The tool ran, but its result is unavailable. Do not call it again; tell the user.";
