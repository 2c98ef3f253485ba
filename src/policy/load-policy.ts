import { fileURLToPath } from "node:url";
import { digest } from "../core/digest.js";
import { durationMs } from "../core/duration.js";
import { isRecord } from "../core/json.js";
import { quote } from "../core/printable.js";
import { readSource, type Source, valueSource } from "../core/source.js";
import { suggestName } from "../core/suggest-name.js";
import { validate } from "../core/validate.js";
import { type DataClass, higherClass } from "../core/vocabulary.js";
import { checkKinds } from "./check-kinds.js";
import { compileToolRule } from "./compile-tool-rule.js";
import { KeyAt } from "./key-at.js";
import type { Policy, ToolRule } from "./policy.js";
import { type PolicyInput, policySchema } from "./policy-schema.js";
import { AllowList } from "./values/allow-list.js";

const DENY_EVERYTHING: PolicyInput = { version: 1, user: "untrusted" };

/** Reads a YAML or JSON policy file, or takes the same object from code. A mistake throws an `InputError`. */
export function loadPolicy(from: string | URL | PolicyInput): Policy {
  if (from instanceof URL) return loadPolicy(fileURLToPath(from));
  return compilePolicy(typeof from === "string" ? readSource(from) : valueSource(from, { file: "policy" }));
}

export function compilePolicy(source: Source): Policy {
  const empty = source.value === null || (isRecord(source.value) && Object.keys(source.value).length === 0);
  const input = empty ? DENY_EVERYTHING : validate(source, policySchema);
  const at = new KeyAt(source);
  const written = Object.entries(input.tools ?? {}).map(([name, rule]) => [name, rule ?? {}] as const);
  const highestClass = written
    .flatMap(([, rule]) => [
      rule.returns?.class ?? "internal",
      ...(isRecord(rule.stored) ? (Object.values(rule.stored) as DataClass[]) : []),
    ])
    .reduce(higherClass, "internal");
  const rules = written.map(([name, rule]) => compileToolRule(name, rule, input, highestClass, at.key("tools", name)));
  checkKinds(input, rules, at);
  checkMemories(rules, at);
  checkPatterns(input, at);
  return {
    input,
    source,
    digest: digest(input),
    user: input.user,
    allow: compileAllowList(input, at),
    tools: new Map(rules.map((rule) => [rule.name, rule])),
    kinds: [...new Set(["url", "email", ...rules.flatMap((rule) => rule.targets.map((target) => target.kind))])],
    highestClass,
    idleMs: durationMs(input.sessions?.idle ?? "7d"),
    rememberMs: durationMs(input.sessions?.remember ?? "365d"),
    approvalMs: durationMs(input.approvals?.expires ?? "1h"),
  };
}

function compileAllowList(input: PolicyInput, at: KeyAt): AllowList {
  const allow = new AllowList();
  for (const [kind, entries] of Object.entries(input.allow ?? {})) {
    for (const [index, entry] of entries.entries()) {
      if (allow.add(kind, entry)) continue;
      const fix =
        'write one whole value, or a pattern with at most two wildcards, such as "*@acme.example" or "https://docs.acme.example/"';
      at.key("allow", kind, index).fail("invalid_value", `${quote(entry)} is not a valid ${kind}`, fix);
    }
  }
  return allow;
}

/** A misspelt memory would drop the label between its writer and its reader. */
function checkMemories(rules: readonly ToolRule[], at: KeyAt): void {
  const read = [...new Set(rules.flatMap((rule) => rule.returns.reads))];
  for (const rule of rules) {
    const unread = rule.writes.find((memory) => !read.includes(memory));
    if (unread === undefined) continue;
    const fix = `name it under returns.reads of each tool that reads it${read.length > 0 ? `, or ${suggestName(unread, read)}` : ""}`;
    at.key("tools", rule.name, "writes").fail("unread_memory", `no tool reads the memory ${quote(unread)}`, fix);
  }
}

function checkPatterns({ kinds = {}, screen, output }: PolicyInput, at: KeyAt): void {
  for (const [kind, { pattern }] of Object.entries(kinds))
    if (pattern) at.key("kinds", kind, "pattern").pattern(pattern);
  for (const [index, { pattern }] of screen?.patterns?.entries() ?? [])
    at.key("screen", "patterns", index, "pattern").pattern(pattern);
  for (const [index, { pattern }] of output?.forbid?.entries() ?? [])
    at.key("output", "forbid", index, "pattern").pattern(pattern);
  if (output?.schema) at.key("output", "schema").schema(output.schema, false);
}
