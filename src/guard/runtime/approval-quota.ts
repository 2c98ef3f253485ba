import type { Step } from "../session/session-state.js";
import type { Runtime } from "./runtime.js";

const DEFAULT_MAX_APPROVALS = 200;

/**
 * Counts one more request to a person, or returns false when the session has made too many that led to no call.
 * A hijacked model could otherwise bury the reviewers and fill the store. The count ends an approval's lifetime after
 * its first request.
 */
export function countApproval({ options, policy }: Runtime, step: Step): boolean {
  const { now } = step.transaction;
  const { asked } = step.session;
  const { count, endsAt } = asked && asked.endsAt > now ? asked : { count: 0, endsAt: now + policy.approvalMs };
  if (count >= (options.maxApprovals ?? DEFAULT_MAX_APPROVALS)) return false;
  step.session = { ...step.session, asked: { count: count + 1, endsAt } };
  return true;
}

/** A call that a person approved, and that now runs, was no nuisance. */
export function uncountApproval(step: Step): void {
  const { asked } = step.session;
  if (asked) step.session = { ...step.session, asked: { ...asked, count: Math.max(0, asked.count - 1) } };
}
