import { frameResult } from "../../content/frame/index.js";
import { sha256 } from "../../core/digest.js";
import { asText, parseJson } from "../../core/json.js";
import type { ResultRule } from "../../policy/policy.js";
import type { CallOptions, Done, Guard, Refused } from "../api.js";
import type { Call } from "../call.js";
import { CONTROL_KEY, isQuarantined, readControl } from "../control/control.js";
import { scrubResult } from "../credentials/scrub.js";
import { type Decision, deny, type Hold } from "../decision.js";
import { readable } from "../readable.js";
import { joinLabels } from "../session/label.js";
import { readFailure, readResult } from "../session/read-result.js";
import type { Step } from "../session/session-state.js";
import { absorb, examine } from "./absorb.js";
import type { CallAudit } from "./audit-call.js";
import { refused } from "./held-outcome.js";
import { type MemoryLabel, memoryKeys } from "./memory-label.js";
import type { Runtime } from "./runtime.js";

/** A call that has run. */
export interface Dispatch {
  readonly call: Call;
  readonly decision: Decision;
  readonly audit: CallAudit | undefined;
  readonly options: CallOptions;
  /** Credentials to remove from what comes back. */
  readonly secrets: readonly string[];
  readonly ranHere?: boolean;
}

/** The policy says nothing of an unlisted tool, so its result may be anything. */
function resultRule({ policy }: Runtime, { rule }: Call): ResultRule {
  return (
    rule?.returns ?? {
      trusted: false,
      class: policy.highestClass,
      vouches: [],
      readers: undefined,
      reads: [],
      tenant: undefined,
    }
  );
}

/** Whether `receiveResult` can ever scrub, frame or withhold. The model proxy relies on a `false`. */
export function mayEditResults({ policy, hasCredentials }: Guard): boolean {
  if (hasCredentials || policy.input.frame) return true;
  return [...policy.tools.values()].some(({ returns }) => returns.tenant !== undefined || returns.reads.length > 0);
}

/** Stores a result's label and only then hands the result on. If the store fails, this throws and the model gets nothing. */
export async function receiveResult<Result>(
  runtime: Runtime,
  dispatch: Dispatch,
  raw: Result,
): Promise<Done<Result> | Refused> {
  const { policy, state, without } = runtime;
  const { call, decision, audit, options } = dispatch;
  const rule = resultRule(runtime, call);
  const result = scrubResult(raw, dispatch.secrets);
  const text = asText(readable(result));
  // The policy reads what the model will read: the result as JSON, not the live object.
  const intake = examine(runtime, call.tool, text, "result");
  const data = options.select ? asData(options.select(result)) : intake.data;
  // Arguments that were never parsed left no record of what the model wrote, so an echo could not be told.
  const failed = raw instanceof Error || options.isError?.(result) === true || call.malformed !== undefined;
  const reading = failed ? readFailure(rule) : readResult(rule, data, call.args, state.identity);
  const tenants = without.has("scope") ? undefined : rule.tenant?.(data);
  const foreign = tenants && !belongsTo(state.identity.tenant, tenants, data, failed);
  const memories = memoryKeys(runtime, rule.reads);

  function receive(step: Step): Hold | boolean {
    const { transaction } = step;
    const written = memories.flatMap((key) => transaction.get<MemoryLabel>(key) ?? []);
    const withheld = foreign
      ? deny("wrong_tenant", "the result is not the session's tenant's")
      : quarantineOf(step, written);
    audit?.result(transaction, {
      status: withheld ? "withheld" : "done",
      result: sha256(text),
      reason: withheld?.reason,
    });
    if (withheld) return withheld;
    const label = written.map((memory) => memory.label).reduce(joinLabels, reading.label);
    // What a hijacked session wrote must not come back vouched in another.
    const laundered = failed || written.some((memory) => memory.label.tainted);
    const vouched = reading.vouched
      .filter(({ ifNamed }) => ifNamed?.some((name) => step.facts.named.has(name)) ?? true)
      .map(({ key }) => key);
    absorb(step, laundered ? { ...intake, urls: [] } : intake, label, laundered ? [] : vouched);
    if (!step.session.begun) step.session = { ...step.session, begun: true };
    return label.tainted;
  }

  const untrusted = await state.step(
    { lock: audit?.lock, read: memories.length > 0 ? [CONTROL_KEY, ...memories] : [], afterEffect: dispatch.ranHere },
    receive,
  );
  if (typeof untrusted !== "boolean") return refused(untrusted);
  const framed = untrusted && policy.input.frame && !without.has("frame");
  return { status: "done", decision, result, content: framed ? frameResult(text, call.tool) : result };
}

export function receiveFailure(runtime: Runtime, { call, audit }: Dispatch, reason: string | undefined): Promise<void> {
  return runtime.state.step({ lock: audit?.lock, afterEffect: true }, (step) => {
    audit?.result(step.transaction, { status: "failed", reason });
    absorb(step, examine(runtime, call.tool, "", "result"), readFailure(resultRule(runtime, call)).label);
  });
}

function asData(value: unknown): unknown {
  const text = asText(readable(value));
  return parseJson(text) ?? text;
}

/** A result that names no tenant belongs to none, unless it is empty or reports a failure. */
function belongsTo(tenant: string, named: readonly unknown[], data: unknown, failed: boolean): boolean {
  if (named.length === 0) return failed || /^(?:|null|\[\]|\{\})$/.test(asText(data));
  return named.every((value) => (value === undefined ? failed : asText(value) === tenant));
}

function quarantineOf({ transaction, session }: Step, written: readonly MemoryLabel[]): Hold | undefined {
  const inQuarantine = written.some(({ firstWrite, lastWrite }) =>
    isQuarantined(readControl(transaction), session.tenant, firstWrite, lastWrite),
  );
  return inQuarantine ? deny("memory_quarantined", "the memory was written during a quarantine") : undefined;
}
