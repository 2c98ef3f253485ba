import { durationMs } from "../core/duration.js";
import { quote } from "../core/printable.js";
import { suggestName } from "../core/suggest-name.js";
import type { DataClass, Sink } from "../core/vocabulary.js";
import type { KeyAt } from "./key-at.js";
import type { ResultRule, TargetRule, ToolRule, VouchRule } from "./policy.js";
import type { PolicyInput, ToolRuleInput } from "./policy-schema.js";
import { selectOfEach } from "./select-of-each.js";

const DEFAULT_MAX_BYTES = 2 ** 20;
const CONSEQUENTIAL: readonly Sink[] = ["write", "payment", "exec", "privilege"];
const ATTACHMENT = /^attachments?(?:_?(?:id|path)s?)?$/i;
const SINK_KEYS = ["targets", "stored", "untargeted", "dictated", "links", "writes"] as const;

export function listOf<Item>(value: Item | Item[] | undefined): Item[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

export function compileToolRule(
  name: string,
  rule: ToolRuleInput,
  policy: PolicyInput,
  highestClass: DataClass,
  at: KeyAt,
): ToolRule {
  rejectContradictions(rule, policy, at);
  const { sink, limit, data = [] } = rule;
  const { principal, ...sessionLimit } = limit ?? {};
  const targets = Object.entries(rule.targets ?? {}).map(([argument, target]): TargetRule => {
    const { kind, only, receiver = true } = typeof target === "string" ? { kind: target, only: undefined } : target;
    return { argument, kind, onlyUser: only === "user", receiver };
  });
  const stored = storedArguments(rule, highestClass);
  const writes = listOf(rule.writes);
  // A memory write is safe unasked only when its label is kept, and that needs the memory's name.
  const labelled = sink === "memory" && writes.length > 0;
  const asksByDefault = sink !== undefined && (CONSEQUENTIAL.includes(sink) || (sink === "memory" && !labelled));
  return {
    name,
    sink,
    targets,
    data,
    stored,
    resources: Object.entries(rule.resources ?? {}),
    bind: Object.entries(rule.bind ?? {}),
    declared: new Set([
      ...data,
      ...stored.map(([argument]) => argument),
      ...Object.keys({ ...rule.targets, ...rule.bind, ...limit?.sum, ...principal?.sum }),
    ]),
    require: listOf(rule.require).map((expression, index) => at.key("require", index).condition(expression)),
    confirm: rule.confirm ?? (asksByDefault ? "tainted" : "unknown"),
    confirmByDefault: rule.confirm === undefined,
    needsNoPerson: rule.confirmIf === undefined ? undefined : at.key("confirmIf").condition(`!(${rule.confirmIf}\n)`),
    onConfirm: rule.onConfirm ?? policy.onConfirm ?? "ask",
    untargeted: rule.untargeted ?? (labelled ? "secret" : undefined),
    dictated: rule.dictated ?? false,
    checksLinks: rule.links ? rule.links === "known" : sink === "message",
    limit: limit && sessionLimit,
    principalLimit: principal && { ...principal, windowMs: durationMs(principal.per ?? "1d") },
    writes,
    returns: compileResultRule(rule.returns ?? {}, at.key("returns")),
    checkArguments: rule.schema && at.key("schema").schema(rule.schema, true),
    maxBytes: rule.maxBytes ?? policy.maxBytes ?? DEFAULT_MAX_BYTES,
    pin: rule.pin,
    credential: rule.credential,
    runBy: rule.runBy,
  };
}

/** An attachment refers to stored data even where the policy lists it as `data`. */
function storedArguments({ stored = [], data = [] }: ToolRuleInput, highestClass: DataClass): [string, DataClass][] {
  const classless = [...data.filter((argument) => ATTACHMENT.test(argument)), ...(Array.isArray(stored) ? stored : [])];
  const defaults = Object.fromEntries(classless.map((argument) => [argument, highestClass]));
  return Object.entries(Array.isArray(stored) ? defaults : { ...defaults, ...stored });
}

function rejectContradictions(rule: ToolRuleInput, policy: PolicyInput, at: KeyAt): void {
  const sinkKey = SINK_KEYS.find((key) => rule[key] !== undefined);
  if (sinkKey && !rule.sink)
    at.key(sinkKey).fail(
      "missing_sink",
      `${sinkKey} has no effect on a tool with no sink`,
      "add the tool's sink, or remove this key",
    );
  const both = rule.data?.find((argument) => Object.hasOwn(rule.targets ?? {}, argument));
  if (both) at.key("data").fail("conflicting_roles", `${quote(both)} is both a target and data`, "remove it from data");
  const credentials = Object.keys(policy.credentials ?? {});
  if (rule.credential && !credentials.includes(rule.credential)) {
    const fix =
      credentials.length > 0
        ? suggestName(rule.credential, credentials)
        : "declare it under the top-level key credentials";
    at.key("credential").fail("unknown_credential", `no credential is named ${quote(rule.credential)}`, fix);
  }
}

function compileResultRule(returns: NonNullable<ToolRuleInput["returns"]>, at: KeyAt): ResultRule {
  const vouches = Object.entries(returns.vouches ?? {}).flatMap(([kind, entries]) =>
    listOf(entries).map((entry, index): VouchRule => {
      const here = at.key("vouches", kind, index);
      const vouch: Exclude<typeof entry, string> = typeof entry === "string" ? { path: entry } : entry;
      const { items = "$", path, when, ifNamed } = vouch;
      return {
        kind,
        items: here.select(items),
        path: here.select(path),
        when: when === undefined ? undefined : here.condition(when),
        ifNamed: ifNamed === undefined ? undefined : here.select(ifNamed),
      };
    }),
  );
  const { items, ...fields } = returns.readers ?? {};
  return {
    trusted: returns.trust === "trusted",
    class: returns.class ?? "internal",
    vouches,
    readers: returns.readers && {
      // A list is read item by item even when the policy does not say so; pooling would make every sender a reader of all.
      items: items === undefined ? (value) => listOf(value) : at.key("readers", "items").select(items),
      fields: Object.entries(fields).flatMap(([kind, paths]) =>
        listOf(paths).map((path) => [kind, at.key("readers", kind).select(path)] as const),
      ),
    },
    reads: listOf(returns.reads),
    tenant:
      returns.tenant === undefined ? undefined : selectOfEach(returns.tenant, (path) => at.key("tenant").select(path)),
  };
}
