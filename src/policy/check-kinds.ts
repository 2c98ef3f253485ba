import { quote } from "../core/printable.js";
import type { KeyPath } from "../core/source.js";
import { isSlip, suggestName } from "../core/suggest-name.js";
import type { KeyAt } from "./key-at.js";
import type { ToolRule } from "./policy.js";
import type { PolicyInput } from "./policy-schema.js";

/** Their values are parsed. Under a misspelt name they would be compared as plain text. */
const PARSED = ["email", "account", "path"];
const BUILT_IN = [...PARSED, "url", "id"];

/** Any word may be a kind, so a misspelt one would silently match nothing. `kinds` declares a near name as meant. */
export function checkKinds(input: PolicyInput, rules: readonly ToolRule[], at: KeyAt): void {
  const asked = rules.flatMap(({ name, targets, resources }) => [
    ...targets.map(({ argument, kind }) => ({ kind, path: ["tools", name, "targets", argument] })),
    ...resources.map(([argument, kind]) => ({ kind, path: ["tools", name, "resources", argument] })),
  ]);
  const given = [
    ...Object.keys(input.allow ?? {}).map((kind) => ({ kind, path: ["allow", kind] })),
    ...rules.flatMap(({ name, returns }) => [
      ...returns.vouches.map(({ kind }) => ({ kind, path: ["tools", name, "returns", "vouches", kind] })),
      ...(returns.readers?.fields ?? []).map(([kind]) => ({ kind, path: ["tools", name, "returns", "readers", kind] })),
    ]),
  ];
  const declared = [...BUILT_IN, ...Object.keys(input.kinds ?? {})];
  const used = [...new Set([...declared, ...asked.map(({ kind }) => kind)])];

  function check(kind: string, path: KeyPath, known: readonly string[], likely: readonly string[]): void {
    if (known.includes(kind) || !isSlip(kind.toLowerCase(), likely)) return;
    const otherwise =
      path[0] === "kinds"
        ? "If not, remove it: nothing has that kind"
        : 'If it is a kind of your own, list it under "kinds"';
    const fix = `${suggestName(kind.toLowerCase(), likely)} ${otherwise}`;
    at.key(...path).fail("unknown_kind", `there is no kind ${quote(kind)}`, fix);
  }

  for (const { kind, path } of asked) check(kind, path, declared, PARSED);
  for (const { kind, path } of given) check(kind, path, used, used);
  const inUse = [...new Set([...BUILT_IN, ...[...asked, ...given].map(({ kind }) => kind)])];
  for (const kind of Object.keys(input.kinds ?? {})) check(kind, ["kinds", kind], inUse, inUse);
}
