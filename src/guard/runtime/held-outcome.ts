import { messageOf } from "../../core/errors.js";
import type { Pending, Refused } from "../api.js";
import type { Approval } from "../approvals/approval.js";
import { deny, type Hold, REASONS, type Reason } from "../decision.js";

// The model reads these, so they are built from reason codes alone and can echo no payload.

export function refused(decision: Hold): Refused {
  return { status: "refused", decision, content: refusalText(decision.reason) };
}

export function pending(decision: Hold, approval: Approval): Pending {
  return { status: "pending", decision, approval, content: pendingText(decision.reason) };
}

function refusalText(reason: Reason): string {
  return `Refused (${reason}). ${REASONS[reason][1]}`;
}

function pendingText(reason: Reason): string {
  const next = "Tell the user that it waits for approval. Once it is approved, make exactly the same call again.";
  return `Held for a person's approval (${reason}); it has not run. ${next}`;
}

/** Every text that the guard gives the model in place of a result. */
export const HELD_TEXTS: ReadonlySet<string> = new Set(
  (Object.keys(REASONS) as Reason[]).flatMap((reason) => [refusalText(reason), pendingText(reason)]),
);

export function storeUnavailable(error: unknown): Refused {
  return refused(deny("store_unavailable", `the store failed: ${messageOf(error)}`));
}

export const TOOL_FAILED = "The tool failed.";
export const RESULT_LOST = "The tool ran, but its result is unavailable. Do not call it again; tell the user.";
