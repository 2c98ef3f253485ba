import { quote } from "../../core/printable.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Policy, ToolRule } from "../../policy/policy.js";
import {
  findUndeclaredSink,
  findUnknownArguments,
  listArguments,
  outlet,
  snakeCase,
} from "../../policy/tool-arguments.js";
import {
  ATTACHMENT,
  CHANGES,
  generalPurpose,
  guessKind,
  guessSink,
  OUTSIDE_TEXT,
  SECRET_DATA,
  TENANT,
  wordsOf,
} from "../tool-traits.js";
import { danger, type Finding, fromError, note } from "./finding.js";

const ATTACKER_FIELD =
  /(?:^|_)(?:from|sender|reply_?to|author|organi[sz]er|invitee|attendee|participant|payer|cc|body|subject|description|content|text)s?(?:_|$)/;
const EVERY_FIELD = /\.\.(?:\*|\[\*\])$|\[\*\]\.\*$/;
const RECEIVER_KINDS = ["email", "url", "account", "channel", "phone"];

/** Without a definition, the arguments that the rule itself names stand in for the tool's. */
export function checkRule(policy: Policy, rule: ToolRule, given: ToolDefinition | undefined): Finding[] {
  const properties = Object.fromEntries([...rule.declared].map((name) => [name, {}]));
  const definition = given ?? {
    name: rule.name,
    parameters: policy.input.tools?.[rule.name]?.schema ?? { properties },
  };
  const mistakes = [
    findUndeclaredSink(policy, definition) ?? [],
    given ? findUnknownArguments(policy, given) : [],
  ].flat();
  return [
    ...mistakes.map((error) => fromError(error)),
    ...checkArguments(policy, rule, definition),
    ...checkPurpose(policy, rule, definition),
    ...checkReturns(policy, rule),
  ];
}

function checkArguments(policy: Policy, rule: ToolRule, definition: ToolDefinition): Finding[] {
  const at = ["tools", rule.name];
  const isTarget = (name: string): boolean => rule.targets.some(({ argument }) => argument === name);
  return listArguments(definition).flatMap((argument) => {
    const { name, schema, leaf } = argument;
    const isData = rule.data.some((data) => name === data || name.startsWith(`${data}.`));
    if (TENANT.test(snakeCase(name)) && !rule.bind.some(([bound]) => bound === name)) {
      return danger(policy, at, "unbound_tenant", `the model chooses ${quote(name)}`, `add bind: { ${name}: tenant }`);
    }
    const isStored = rule.stored.some(([stored]) => stored === name);
    if (rule.sink && rule.data.includes(name) && !isStored && ATTACHMENT.test(snakeCase(name))) {
      return danger(
        policy,
        [...at, "data"],
        "attachment_as_data",
        `${quote(name)} can send data that the session never read`,
        "move it under stored",
      );
    }
    const reaches = rule.sink
      ? RECEIVER_KINDS.includes(guessKind(argument, rule.sink) ?? "")
      : isData && outlet(name, schema) === "url";
    if (!leaf || !reaches || isTarget(name) || (rule.declared.has(name) && !isData)) return [];
    const effect = isData
      ? "is free content, so it can point anywhere"
      : "is no target, so it is never checked against known values";
    const fix = rule.sink
      ? "move it under targets, with its kind"
      : "give the tool a network sink and make it a target";
    return danger(
      policy,
      isData ? [...at, "data"] : at,
      "receiver_not_target",
      `${quote(name)} looks like a receiver but ${effect}`,
      fix,
    );
  });
}

function checkPurpose(policy: Policy, rule: ToolRule, definition: ToolDefinition): Finding[] {
  const at = ["tools", rule.name];
  const general = generalPurpose(definition);
  if (general) {
    const report = rule.confirm === "always" ? note : danger;
    return [
      report(
        policy,
        at,
        "general_purpose_tool",
        `a general ${general} tool can do anything that its account can`,
        "replace it with narrow tools, or set confirm: always",
      ),
    ];
  }
  const sink = guessSink({ name: rule.name });
  if (rule.sink || sink === undefined || (sink === "write" && !CHANGES.test(wordsOf(rule.name)))) return [];
  return [
    danger(policy, at, "missing_sink", "the name suggests an effect, but the tool has no sink", `add sink: ${sink}`),
  ];
}

function checkReturns(policy: Policy, rule: ToolRule): Finding[] {
  const at = ["tools", rule.name, "returns"];
  const name = wordsOf(rule.name);
  const findings = Object.entries(policy.input.tools?.[rule.name]?.returns?.vouches ?? {}).flatMap(
    ([kind, entries]) => {
      const paths = [entries]
        .flat()
        .map((entry) => (typeof entry === "string" ? entry : `${entry.items ?? ""} ${entry.path}`));
      // A filter only picks items; the fields that count are the ones selected.
      const chosen = paths.find(
        (path) =>
          EVERY_FIELD.test(path) ||
          (path.replace(/\[\?.*\]/, "").match(/[\w-]+/g) ?? []).some((field) => ATTACKER_FIELD.test(snakeCase(field))),
      );
      const fix = "remove it; cover a reply with returns.readers or a grant";
      return chosen
        ? [
            danger(
              policy,
              [...at, "vouches", kind],
              "vouched_sender",
              `${quote(chosen.trim())} is the attacker's to choose`,
              fix,
            ),
          ]
        : [];
    },
  );
  const reads = !rule.sink || rule.sink === "network";
  if (
    reads &&
    rule.returns.trusted &&
    (rule.sink === "network" || OUTSIDE_TEXT.test(name.replace(/_(?:by|for)_.*|_address.*/, "")))
  ) {
    findings.push(
      danger(
        policy,
        [...at, "trust"],
        "trusted_outside_text",
        "outsiders can write what this tool seems to read",
        "remove trust: trusted",
      ),
    );
  }
  if (reads && rule.returns.class !== "secret" && SECRET_DATA.test(name)) {
    findings.push(
      note(
        policy,
        at,
        "low_class",
        `the name suggests secret data, but the class is ${rule.returns.class}`,
        "set returns.class: secret",
      ),
    );
  }
  return findings;
}
