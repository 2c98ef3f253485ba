import type { OutputOptions, OutputResult, OutputStream } from "../../content/output/index.js";
import type { JsonObject } from "../../core/json.js";
import type { DataClass, ToolDefinition } from "../../core/vocabulary.js";
import type {
  Admitted,
  CallOptions,
  Content,
  Done,
  Guard,
  Outcome,
  Pending,
  Refused,
  Session,
  ToolContext,
} from "../api.js";
import type { Call } from "../call.js";
import { readControl } from "../control/control.js";
import { ALLOW } from "../decision.js";
import { parseCall } from "../parse-call.js";
import { checkGrant } from "../session/check-grant.js";
import { type Grant, parseGrant } from "../session/grant.js";
import { newlySaid } from "../session/introduced.js";
import { CLEAN, type Label, labelOf } from "../session/label.js";
import { namedValues } from "../session/named-values.js";
import { asLost } from "../session/session-record.js";
import type { Snapshot } from "../snapshot.js";
import { traceCall } from "../telemetry/trace-call.js";
import { absorb, examine } from "./absorb.js";
import { admitCall } from "./admit-call.js";
import { auditCall } from "./audit-call.js";
import { guardOutput, guardOutputStream, userClearance } from "./guard-output.js";
import { offerTools } from "./offer-tools.js";
import { receiveResult } from "./receive-result.js";
import { runCall } from "./run-call.js";
import type { Runtime } from "./runtime.js";

export class GuardSession implements Session {
  readonly id: string;
  readonly principal: string;
  readonly tenant: string;
  readonly guard: Guard;
  readonly #runtime: Runtime;

  constructor(guard: Guard, runtime: Runtime) {
    ({ id: this.id, principal: this.principal, tenant: this.tenant } = runtime.state.identity);
    this.guard = guard;
    this.#runtime = runtime;
  }

  async user(text: string): Promise<void> {
    const { policy, state } = this.#runtime;
    const trusted = policy.user === "trusted";
    const intake = examine(this.#runtime, "the user's message", text, "user");
    const keys = trusted ? namedValues(policy, text) : [];
    const dictates = trusted && [...policy.tools.values()].some((rule) => rule.dictated);
    await state.step({}, (step) => {
      absorb(step, intake, { ...CLEAN, tainted: !trusted });
      const named = keys.filter((key) => !step.facts.named.has(key));
      const words = dictates && step.facts.words.at(-1) !== text ? text : undefined;
      const said = trusted ? newlySaid(text, step.facts) : [];
      if (named.length > 0 || said.length > 0 || words) step.learn({ named, words, said });
    });
  }

  async observe(content: Content): Promise<void> {
    const { origin } = content;
    const label = labelOf(content);
    const intake = examine(this.#runtime, origin, content.text ?? "", "content");
    // Only a tool's result makes a URL known. This may be a memory or an answer that a hijacked model wrote.
    await this.#runtime.state.step({}, (step) => absorb(step, label.tainted ? { ...intake, urls: [] } : intake, label));
  }

  offer<Definition extends ToolDefinition>(
    definitions: readonly Definition[],
    { remote = false } = {},
  ): Promise<Definition[]> {
    return offerTools(this.#runtime, definitions, remote);
  }

  call<Result, Args = JsonObject>(
    tool: string,
    args: Args | string,
    run: (args: Args, context: ToolContext) => Result | Promise<Result>,
    options: CallOptions = {},
  ): Promise<Outcome<Result>> {
    const call = this.#parse(tool, args);
    return traceCall("call", this, call, () =>
      runCall(this.#runtime, call, (checked, context) => run(checked as Args, context), options),
    );
  }

  preview(
    tool: string,
    args: unknown,
    { requestId, refusal }: CallOptions = {},
  ): Promise<Admitted | Refused | Pending> {
    const call = this.#parse(tool, args);
    return traceCall("preview", this, call, () =>
      admitCall(this.#runtime, call, auditCall(this.#runtime, call, requestId, "preview"), "preview", refusal),
    );
  }

  admit(tool: string, args: unknown, { requestId, refusal }: CallOptions = {}): Promise<Admitted | Refused | Pending> {
    const call = this.#parse(tool, args);
    return traceCall("admit", this, call, () =>
      admitCall(this.#runtime, call, auditCall(this.#runtime, call, requestId, "half"), "spend", refusal),
    );
  }

  receive<Result>(
    tool: string,
    args: unknown,
    result: Result,
    options: CallOptions = {},
  ): Promise<Done<Result> | Refused> {
    const runtime = this.#runtime;
    const call = this.#parse(tool, args);
    const audit = auditCall(runtime, call, options.requestId, "half");
    const secrets = runtime.without.has("credentials") ? [] : runtime.broker.secrets;
    return receiveResult(runtime, { call, decision: ALLOW, audit, options, secrets }, result);
  }

  output(text: string, options: OutputOptions = {}): Promise<OutputResult> {
    return guardOutput(this.#runtime, text, options);
  }

  outputStream(options: OutputOptions = {}): Promise<OutputStream> {
    return guardOutputStream(this.#runtime, options);
  }

  expectHistory(): Promise<void> {
    return this.#runtime.state.step({}, (step) => {
      if (!step.session.begun) step.session = asLost(this.#runtime.policy, step.session);
    });
  }

  async narrow(grant: Grant): Promise<void> {
    const { state, policy, ownPolicy } = this.#runtime;
    const parsed = parseGrant(grant);
    await state.open(parsed, true, () => checkGrant(parsed.scope, [ownPolicy, policy]));
  }

  label(): Promise<Label> {
    return this.#runtime.state.step({}, ({ session }) => structuredClone(session.label));
  }

  snapshot(): Promise<Snapshot> {
    return this.#runtime.state.step({}, ({ session, facts, transaction }) => ({
      session,
      facts,
      control: readControl(transaction),
    }));
  }

  userClearance(): Promise<DataClass> {
    return this.#runtime.state.step({}, ({ session }) => userClearance(this.#runtime.policy, session));
  }

  #parse(tool: string, args: unknown): Call {
    return parseCall(this.#runtime.policy, { tool, args, definition: this.#runtime.definitions.get(tool) });
  }
}
