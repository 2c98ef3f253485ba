import { randomUUID } from "node:crypto";
import { digest, sha256 } from "../../core/digest.js";
import { asText } from "../../core/json.js";
import { valueKey } from "../../policy/values/value-key.js";
import type { Transaction } from "../../store/store.js";
import { valuesAt } from "../argument-values.js";
import { effectKey, type OpenEffect } from "../audit/audit.js";
import { AUDIT_KEY, appendAudit, type CallLink, type DecisionEvent, type ResultEvent } from "../audit/audit-record.js";
import type { Call, ListedCall } from "../call.js";
import { targetGrounds } from "../control/target-grounds.js";
import type { Decision } from "../decision.js";
import { standingOf } from "../layers/standing.js";
import type { Step } from "../session/session-state.js";
import type { Runtime } from "./runtime.js";

const SHOWN_KINDS = ["email", "url", "path", "account", "id"];
const MAX_RESOURCES = 50;

/** `whole` runs here. A `half` is an admission or a result of a tool that someone else runs. */
type Stage = "whole" | "half" | "preview";

const hidden = (text: string): string => `#${sha256(text).slice(0, 16)}`;

/** Writes the audit records of one call, inside the transactions that act on it. */
export class CallAudit {
  readonly lock: readonly string[];
  readonly #runtime: Runtime;
  readonly #call: Call;
  readonly #link: CallLink;
  /** Set when there is an outcome to wait for. */
  readonly #effectKey: string | undefined;
  #holdsCanary = false;
  #canary: DecisionEvent["canary"];

  constructor(runtime: Runtime, call: Call, request: string | undefined, stage: Stage) {
    const { principal, tenant, id } = runtime.state.identity;
    this.#runtime = runtime;
    this.#call = call;
    // The two halves of a call may run in two processes, and find each other by the host's request id.
    const paired = stage === "half" && request !== undefined;
    this.#link = {
      call: paired ? digest([tenant, id, request, call.tool, call.args]).slice(0, 32) : randomUUID(),
      request,
      principal,
      tenant,
      session: id,
      // The model may have spelt data into a name that it made up.
      tool: call.rule || call.definition ? call.tool : hidden(call.tool),
    };
    this.#effectKey = (stage === "whole" || paired) && call.rule?.sink ? effectKey(this.#link.call) : undefined;
    this.lock = this.#effectKey ? [AUDIT_KEY, this.#effectKey] : [AUDIT_KEY];
  }

  /** The arguments hold a canary, so none of their values may reach the log. */
  carries(name: string, toSink: boolean, passed: boolean): void {
    this.#holdsCanary = true;
    this.#canary = toSink ? { name, passed } : undefined;
  }

  decision(step: Step, decision: Decision, runs: boolean, approval: string | undefined): void {
    const { transaction, session } = step;
    const { args, rule } = this.#call;
    appendAudit(transaction, {
      type: "decision",
      ...this.#link,
      sink: rule?.sink,
      resources: this.#resources(step, false),
      targets: rule?.sink && targetGrounds(this.#runtime.policy, step, this.#call as ListedCall),
      proposal: digest(args),
      args: this.#runtime.options.audit === "payloads" && !this.#holdsCanary ? args : undefined,
      policy: this.#runtime.policy.digest,
      release: this.#runtime.release?.id,
      decision: decision.kind,
      reason: decision.reason,
      layer: decision.layer,
      approval,
      tainted: session.label.tainted,
      class: session.label.class,
      shadow: (runs && decision.kind !== "allow") || undefined,
      canary: this.#canary,
    });
    if (runs && this.#effectKey && rule?.sink) {
      transaction.put(this.#effectKey, {
        ...this.#link,
        sink: rule.sink,
        // Whoever reconciles needs the targets, and a person has read these.
        resources: this.#resources(step, decision.reason === "approved"),
        at: transaction.now,
      } satisfies OpenEffect);
    }
  }

  result(transaction: Transaction, outcome: Pick<ResultEvent, "status" | "result" | "reason">): void {
    appendAudit(transaction, { type: "result", ...this.#link, ...outcome });
    // A tool may throw after its effect, as on a time-out, so that effect stays open.
    if (this.#effectKey && outcome.status !== "failed") transaction.delete(this.#effectKey);
  }

  /** A value that the model composed may hold data, and one of the policy's own kinds may be a password. */
  #resources(step: Step, reviewed: boolean): string[] {
    const { rule, args } = this.#call;
    const slots = [
      ...(rule?.targets ?? []).map(({ argument, kind }) => [argument, kind] as const),
      ...(rule?.resources ?? []),
    ];
    return slots.flatMap(([argument, kind]) =>
      valuesAt(args, argument)
        .slice(0, MAX_RESOURCES)
        .map((value) => {
          const key = valueKey(kind, value);
          const { composed } = standingOf(this.#runtime.policy, step, key);
          const mayHoldData =
            this.#holdsCanary || (composed && !reviewed && (kind === "url" || step.session.label.tainted));
          return key && SHOWN_KINDS.includes(kind) && !mayHoldData ? key : `${kind}:${hidden(asText(value))}`;
        }),
    );
  }
}

export function auditCall(
  runtime: Runtime,
  call: Call,
  request: string | undefined,
  stage: Stage,
): CallAudit | undefined {
  return runtime.options.audit === false ? undefined : new CallAudit(runtime, call, request, stage);
}
