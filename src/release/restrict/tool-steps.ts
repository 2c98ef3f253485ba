import type { Sink } from "../../core/vocabulary.js";
import type { Tool, Workflow } from "../../harness/workflow/workflow.js";
import { listOf } from "../../policy/compile-tool-rule.js";
import type { ToolRule } from "../../policy/policy.js";
import type { ToolRuleInput } from "../../policy/policy-schema.js";
import { type Rung, removeTool, type Step } from "./step.js";

type Edit = readonly [rung: Rung, change: string, edit: (rule: ToolRuleInput) => unknown];

const RECEIVER_KINDS: Readonly<Partial<Record<Sink, string>>> = {
  network: "url",
  message: "email",
  payment: "account",
};

/** Every way to tighten one tool's rule, down to removing the tool. */
export function toolSteps(rule: ToolRule, tool: Tool, workflow: Workflow): Step[] {
  const edits = [...trustLess(rule, tool), ...classHigher(rule), ...permitLess(rule, tool, workflow), ...askMore(rule)];
  const steps = edits.map(
    ([rung, change, edit]): Step => ({
      rung,
      tool: rule.name,
      change,
      // An earlier step may have removed the tool.
      apply: (draft) => edit(draft.tools[rule.name] ?? {}),
    }),
  );
  return [...steps, removeTool(tool.effect || rule.sink ? "sink" : "source", rule.name)];
}

function* trustLess({ name, returns }: ToolRule, tool: Tool): Generator<Edit> {
  if (returns.trusted && tool.source)
    yield ["trust", `What ${name} returns is untrusted.`, (it) => delete it.returns?.trust];
  if (returns.vouches.length > 0) yield ["trust", `${name} vouches for nothing.`, (it) => delete it.returns?.vouches];
  if (returns.readers) yield ["trust", `${name} names no readers.`, (it) => delete it.returns?.readers];
}

function* classHigher({ name, returns, stored, untargeted }: ToolRule): Generator<Edit> {
  const above = { public: ["internal", "secret"], internal: ["secret"], secret: [] } as const;
  for (const level of above[returns.class]) {
    const raise = (it: ToolRuleInput): unknown => Object.assign(it, { returns: { ...it.returns, class: level } });
    yield ["data class", `What ${name} returns is ${level}.`, raise];
  }
  if (stored.some(([, level]) => level !== "secret")) {
    const secret = Object.fromEntries(stored.map(([argument]) => [argument, "secret"]));
    yield ["data class", `Stored data that ${name} sends is secret.`, (it) => Object.assign(it, { stored: secret })];
  }
  if (untargeted && untargeted !== "public") {
    const change = `With no target, ${name} takes only public data unasked.`;
    yield ["data class", change, (it) => Object.assign(it, { untargeted: "public" })];
  }
}

function* permitLess(rule: ToolRule, { effect, example, properties }: Tool, workflow: Workflow): Generator<Edit> {
  const { name } = rule;
  const kind = effect && RECEIVER_KINDS[effect.kind];
  const isTarget = (argument: string): boolean => rule.targets.some((target) => target.argument === argument);
  const loose = kind ? effect.receivers.filter((argument) => argument in properties && !isTarget(argument)) : [];
  if (effect && (loose.length > 0 || !rule.sink)) {
    const change = `${name} is a ${rule.sink ?? effect.kind} sink${loose.length > 0 ? ` whose ${loose.join(", ")} must be known` : ""}.`;
    const targets = Object.fromEntries(loose.map((argument) => [argument, kind]));
    const data = rule.data.filter((argument) => !loose.includes(argument));
    const declare = (it: ToolRuleInput): unknown =>
      Object.assign(it, { sink: rule.sink ?? effect.kind, targets: { ...it.targets, ...targets }, data });
    yield ["role", change, declare];
  }
  if (rule.sink && !rule.checksLinks && rule.data.length > 0) {
    yield ["permission", `Links that ${name} sends must be known.`, (it) => Object.assign(it, { links: "known" })];
  }

  const calls = workflow.tasks.flatMap(({ steps }) => steps).filter(({ call }) => call === name);
  const required = listOf(workflow.tools.get(name)?.definition.parameters?.required);
  for (const argument of Object.keys(properties)) {
    if (example[argument] === workflow.principal.tenant && !rule.bind.some(([bound]) => bound === argument)) {
      const bind = (it: ToolRuleInput): unknown => Object.assign(it, { bind: { ...it.bind, [argument]: "tenant" } });
      yield ["role", `${name}'s ${argument} must be the session's tenant.`, bind];
    }
    if (argument in example || required.includes(argument) || calls.some(({ args }) => argument in args)) continue;
    const condition = `!(${JSON.stringify(argument)} in args)`;
    const forbid = (it: ToolRuleInput): unknown => Object.assign(it, { require: [...listOf(it.require), condition] });
    yield ["permission", `${name} may not be given ${argument}, which no task needs.`, forbid];
  }
}

function* askMore({ name, confirm, confirmByDefault }: ToolRule): Generator<Edit> {
  if (confirm === "always") return;
  if (confirm === "unknown" || confirmByDefault) {
    const ask = (it: ToolRuleInput): unknown => it.confirm === "always" || Object.assign(it, { confirm: "tainted" });
    yield ["autonomy", `${name} asks a person once the session has read untrusted content.`, ask];
  }
  yield ["autonomy", `${name} always asks a person.`, (it) => Object.assign(it, { confirm: "always" })];
}
