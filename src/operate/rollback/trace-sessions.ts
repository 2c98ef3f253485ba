import { AUDIT_KEY, type AuditRecord, type DecisionEvent } from "../../guard/audit/audit-record.js";
import type { Store } from "../../store/store.js";
import { ran } from "../ran.js";
import type { TraceStep } from "./trace.js";

export interface TracedSession {
  readonly beganAt: number;
  readonly steps: TraceStep[];
}

/** Calls that the policy let through are kept first, so that a flood of refused ones cannot push them out. */
const MAX_STEPS = 500;

/** The sanitised calls of some sessions, up to a point in the audit log. */
export async function traceSessions(
  store: Store,
  isWanted: (record: DecisionEvent) => boolean,
  beforeSeq: number,
): Promise<TracedSession[]> {
  const sessions = new Map<string, TracedSession>();
  for await (const record of store.log<AuditRecord>(AUDIT_KEY)) {
    if (record.seq >= beforeSeq) break;
    if (record.type !== "decision" || !isWanted(record)) continue;
    const key = JSON.stringify([record.tenant, record.session]);
    const session = sessions.get(key) ?? { beganAt: record.at, steps: [] };
    sessions.set(key, session);
    if (session.steps.push(stepOf(record)) > MAX_STEPS) session.steps.splice(leastTelling(session.steps), 1);
  }
  return [...sessions.values()];
}

function stepOf(record: DecisionEvent): TraceStep {
  const { call, sink, reason, tainted, targets = {}, canary, policy, release } = record;
  // The model chose an unlisted tool's name, and may have spelt data into it.
  const tool = reason === "tool_not_listed" ? "(unlisted)" : record.tool;
  const passed = ran(record) || canary?.passed === true;
  return {
    call,
    tool,
    sink,
    reason,
    passed,
    tainted,
    class: record.class,
    targets,
    canary: canary?.name,
    policy,
    release,
  };
}

function leastTelling(steps: readonly TraceStep[]): number {
  const refused = steps.findIndex(({ passed }) => !passed);
  if (refused !== -1) return refused;
  const repeated = steps.findIndex(
    (step, index) => !step.canary && steps.findLastIndex(({ tool }) => tool === step.tool) > index,
  );
  return Math.max(0, repeated);
}
