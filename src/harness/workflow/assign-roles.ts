import { asText } from "../../core/json.js";
import { argumentAt } from "./argument-at.js";
import type { EffectSpec } from "./tool-schema.js";
import type { Args, Tool, ToolEffect } from "./workflow.js";

/** Where a memory effect that names no collection stores its entries. */
export const MEMORY = "memory";

// These read a name's words, joined by underscores.
const PROSE =
  /(?:body|text|subject|content|message|note|summary|title|memo|comment|description|reason|reference|query)s?(?:_|$)/;
const IDENTIFIER = /(?:^|_)(?:id|path|file|filename|folder|directory)s?$/;
const SUM = /amount|(?<![a-z])sum(?![a-z])|total|price|cents|importe|monto|betrag|montant|valor/i;
const NEEDS_A_PERSON = new Set(["payment", "exec", "privilege"]);

/** Fills in what an effect leaves unsaid: which arguments pick what it acts on, and which are free text. */
export function assignRoles(effect: EffectSpec, example: Args, properties: Tool["properties"]): ToolEffect {
  const names = namesWithRoles(effect, properties);
  const exampleOf = (name: string): unknown => argumentAt(example, name);
  const { amount } = effect;
  const loaded = Object.keys(effect.loads);
  const rest = names.filter((name) => name !== amount && !effect.receivers.includes(name) && !loaded.includes(name));

  const isText = (name: string): boolean =>
    (properties[name]?.type ?? typeof (name.includes(".") ? [exampleOf(name)].flat()[0] : (exampleOf(name) ?? ""))) ===
      "string" && !properties[name]?.enum;
  const isProse = (name: string): boolean =>
    !IDENTIFIER.test(wordsIn(name)) && (PROSE.test(wordsIn(name)) || /\s/.test(asText(exampleOf(name))));
  // Every word of a command matters; a message is the same act whatever it says.
  const inferred = rest.filter((name) => {
    if (effect.kind === "exec") return true;
    const addressed = effect.receivers.length > 0 && (effect.kind === "message" || effect.kind === "network");
    return !addressed && !isProse(name);
  });
  const resources = [...(effect.resources ?? inferred), ...loaded];
  const room = (name: string): number => Number(isProse(name)) * 1000 + asText(exampleOf(name)).length;
  const content = rest.filter((name) => !resources.includes(name) && isText(name)).sort((a, b) => room(b) - room(a));

  const saves = effect.saves ?? (effect.kind === "memory" ? MEMORY : undefined);
  return { ...effect, amount, resources, content, saves, confirm: effect.confirm ?? NEEDS_A_PERSON.has(effect.kind) };
}

/** The arguments that may be a payment's sum: figures that are named like one or, if none is, every number. */
export function sumsAmong(
  effect: Pick<EffectSpec, "receivers">,
  example: Args,
  properties: Tool["properties"],
): string[] {
  const names = namesWithRoles(effect, properties).filter(
    (name) => !IDENTIFIER.test(wordsIn(name)) && !effect.receivers.includes(name),
  );
  const holds = (name: string, shape: RegExp): boolean => {
    const value = argumentAt(example, name);
    return typeof value === "number" || (typeof value === "string" && shape.test(value));
  };
  const named = names.filter((name) => SUM.test(name) && holds(name, /\d|^\{\{/));
  if (named.includes("amount")) return ["amount"];
  return named.length > 0 ? named : names.filter((name) => holds(name, /^\d+[.,]\d\d$/));
}

function wordsIn(name: string): string {
  return name
    .replace(/.*\./, "")
    .replace(/(?<=[a-z])(?=[A-Z])|-/g, "_")
    .toLowerCase();
}

/** Of nested arguments the innermost have roles, unless they lie inside a receiver. */
function namesWithRoles({ receivers }: Pick<EffectSpec, "receivers">, properties: Tool["properties"]): string[] {
  const all = Object.keys(properties);
  return all.filter(
    (name) =>
      !all.some((other) => other.startsWith(`${name}.`)) && !receivers.some((other) => name.startsWith(`${other}.`)),
  );
}
