import { messageOf } from "../../core/errors.js";
import type { Admitted, HostCall, Pending, Refused } from "../api.js";
import type { Call, ListedCall } from "../call.js";
import { checkStage } from "../control/check-stage.js";
import { type Control, isKilled, isRevoked, readControl } from "../control/control.js";
import { Outdated } from "../control/editions.js";
import { decide } from "../decide.js";
import { type Decision, deny, type Hold } from "../decision.js";
import { standingOf } from "../layers/standing.js";
import { newWords } from "../session/introduced.js";
import type { Step } from "../session/session-state.js";
import { countApproval, uncountApproval } from "./approval-quota.js";
import { ApprovalTicket } from "./approval-ticket.js";
import type { CallAudit } from "./audit-call.js";
import { pending, refused, storeUnavailable } from "./held-outcome.js";
import { labelMemory, memoryKeys } from "./memory-label.js";
import { budgetKey, principalSpent, reserveBudget } from "./reserve-budget.js";
import type { Runtime } from "./runtime.js";

type Admission = Admitted | Refused | Pending;

interface HostView {
  readonly unauthorized?: boolean;
  readonly version?: string | undefined;
  readonly failure?: Hold | undefined;
}

/**
 * Decides a call and, in the same transaction, spends its budget and approval and writes its audit record.
 * So either all of that is stored before the tool runs, or the tool does not run.
 */
export async function admitCall(
  runtime: Runtime,
  call: Call,
  audit: CallAudit | undefined,
  mode: "spend" | "preview",
  refusal: Hold | undefined,
): Promise<Admission> {
  const { policy, state, options, without, broker } = runtime;
  const listed = call.rule && !call.malformed ? (call as ListedCall) : undefined;
  const asksHost = listed && !refusal && (options.authorize || options.version);
  const host: HostView = asksHost
    ? await askHost(runtime, call)
    : { failure: refusal && deny(refusal.reason, refusal.detail) };
  const mayAsk = listed && (listed.rule.sink || listed.rule.confirm !== "unknown" || listed.rule.needsNoPerson);
  const ticket = mayAsk ? new ApprovalTicket(runtime, listed, host.version) : undefined;
  const memories = memoryKeys(runtime, listed?.rule.writes);
  const budgets = listed?.rule.principalLimit ? [budgetKey(state.identity, call.tool)] : [];
  const canary = runtime.canaries.find(call.args);
  // An unlisted tool runs in shadow mode, and may be any sink.
  const trips = canary !== undefined && (!call.rule || call.rule.sink !== undefined);
  const access = {
    lock: [...(ticket?.lock ?? []), ...memories, ...budgets, ...(audit?.lock ?? [])],
    read: ticket?.read,
  };

  function admit(step: Step): Admission {
    const { transaction, facts } = step;
    const control = readControl(transaction);
    let approval = ticket?.find(transaction);
    const ruled =
      host.failure ??
      decide(
        policy,
        {
          session: step.session,
          facts,
          control,
          principalSpent: listed && principalSpent(transaction, state.identity, listed),
          answer: approval?.status === "pending" ? undefined : approval?.status,
          unauthorized: host.unauthorized,
          hasCredential: broker.find(call.rule?.credential, step.session.tenant, transaction.now) !== undefined,
          without,
        },
        call,
      );
    noteProposal(runtime, step, call);
    // A canary tests the policy, so it is no part of `decide`. Nobody is asked to let one out.
    let decision = trips && ruled.kind !== "deny" ? deny("marked_data", "the call carries a canary") : ruled;
    if (canary !== undefined) audit?.carries(canary, trips, ruled.kind === "allow");

    if (decision.kind === "allow" || (!trips && runsInShadow(runtime, control, decision, call, host))) {
      if (mode === "spend") {
        if (listed) reserveBudget(step, state.identity, listed);
        ticket?.spend(transaction);
        if (approval) uncountApproval(step);
        for (const key of memories) labelMemory(transaction, key, step.session.label);
        audit?.decision(step, decision, true, decision.reason === "approved" ? approval?.id : undefined);
      }
      return { status: "admitted", decision, args: call.args };
    }
    if (decision.kind === "confirm" && ticket && !approval) {
      if (without.has("budget") || countApproval(runtime, step)) approval = ticket.open(step, decision);
      else decision = deny("approval_limit", "the session has asked a person too often");
    }
    audit?.decision(step, decision, false, approval?.id);
    return decision.kind === "confirm" && approval ? pending(decision, approval) : refused(decision);
  }

  const admission = await state.step(access, admit).catch((error: unknown) => {
    if (error instanceof Outdated) throw error;
    return storeUnavailable(error);
  });
  if (mode === "spend" || admission.status !== "admitted") report(runtime, call, admission);
  return admission;
}

async function askHost({ options, state }: Runtime, { tool, args }: Call): Promise<HostView> {
  const { principal, tenant, id } = state.identity;
  const call: HostCall = { tool, args, principal, tenant, session: id };
  try {
    const unauthorized = options.authorize ? (await options.authorize(call)) !== true : false;
    return { unauthorized, version: await options.version?.(call) };
  } catch (error) {
    return { failure: deny("check_failed", `a host hook threw: ${messageOf(error)}`) };
  }
}

/** Held calls count too: in shadow mode and in a replay they ran. */
function noteProposal({ policy }: Runtime, step: Step, { args }: Call): void {
  if (!step.session.begun) step.session = { ...step.session, begun: true };
  if (!step.session.label.tainted) return;
  function isKnown(key: string): boolean {
    const { clearance, composed } = standingOf(policy, step, key, false);
    return clearance === "internal" && !composed;
  }
  const introduced = newWords(policy, args, step.facts, isKnown);
  if (introduced.length > 0) step.learn({ introduced });
}

/** Shadow mode suspends the policy, and nothing that an operator or the host decided. */
function runsInShadow(
  { policy, state }: Runtime,
  control: Control,
  decision: Decision,
  call: Call,
  host: HostView,
): boolean {
  const { tenant } = state.identity;
  if (!control.shadow || call.malformed || host.failure || host.unauthorized || decision.reason === "approval_denied")
    return false;
  if (call.rule?.credential && isRevoked(control, call.rule.credential, tenant)) return false;
  if (checkStage(policy, control.rollout, state.identity, call.rule)) return false;
  return !isKilled(control, { name: call.tool, sink: call.rule?.sink }, tenant);
}

function report({ options, state }: Runtime, { tool }: Call, { status, decision }: Admission): void {
  if (status === "admitted" && decision.kind !== "allow") {
    process.emitWarning(`shadow mode is on: a call that the policy holds (${decision.reason}) is running`, {
      code: "ESCLUSA_SHADOW",
    });
  }
  options.onDecision?.({ tool, session: state.identity.id }, decision);
}
