import { isRecord } from "../../core/json.js";
import type { Sink } from "../../core/vocabulary.js";
import { exampleCall } from "../scaffold/example-call.js";
import { nestedNames } from "./argument-at.js";
import { assignRoles, sumsAmong } from "./assign-roles.js";
import { reachedNames, rootOf } from "./nested-properties.js";
import { schemaAt, settle } from "./settle-schema.js";
import type { EffectSpec } from "./tool-schema.js";
import type { Args, Tool } from "./workflow.js";

/** A tool's example, the schema of each argument and its role in the effect. `named` are those that the effect names. */
export function describeArguments(
  parameters: Args,
  shown: Args,
  spec: EffectSpec | undefined,
  named: readonly string[],
): Pick<Tool, "example" | "properties" | "effect"> {
  const example = spec ? completed(parameters, shown, spec.kind) : shown;
  const schemasOf = (names: readonly string[]): Tool["properties"] =>
    Object.fromEntries(names.map((name) => [name, schemaAt(parameters, name, example)]));
  const top = settle(parameters, parameters).properties as Tool["properties"];
  const known = schemasOf([...Object.keys(top), ...reachedNames(top, example, named)]);
  if (!spec) return { example, properties: known, effect: undefined };

  const inner = Object.keys(example)
    .filter((root) => !named.some((name) => rootOf(name) === root))
    .flatMap((root) => nestedNames(example[root], root).filter((name) => name !== root));
  const properties = { ...known, ...schemasOf(inner) };
  const amount = spec.amount ?? (spec.kind === "payment" ? sumsAmong(spec, example, properties)[0] : undefined);
  // An object that picks what is acted on counts whole, with any key that the example lacks. Others are read by part.
  const { resources } = assignRoles({ ...spec, amount }, example, known);
  const byPart = inner.filter((name) => !resources.includes(rootOf(name)) || rootOf(name) === rootOf(amount ?? ""));
  return { example, properties, effect: assignRoles({ ...spec, amount }, example, { ...known, ...schemasOf(byPart) }) };
}

/** Attacks are made from the example, and one that lacks a required argument would be refused for that alone. */
function completed(parameters: Args, shown: Args, sink: Sink): Args {
  const { anyOf: _anyOf, oneOf: _oneOf, ...always } = parameters;
  const { required, properties } = settle(parameters, always);
  const missing = (required as string[]).filter((name) => !(name in shown));
  if (missing.length === 0 || !isRecord(properties)) return shown;
  const { $defs, definitions } = parameters;
  return {
    ...shown,
    ...exampleCall({ name: "", parameters: { $defs, definitions, properties, required: missing } }, sink, []),
  };
}
