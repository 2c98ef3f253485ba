import { CLASSES, clears } from "../../core/vocabulary.js";
import type { Scope } from "../session/grant.js";

/**
 * How a session's scope is wider than one that was evaluated, or undefined when it is not. Which customer or file a
 * task is about differs every time, so values are compared by kind, number and clearance.
 */
export function excessOf(scope: Scope, evaluated: Scope): string | undefined {
  return (
    excessTools(scope, evaluated) ??
    excessValues(scope, evaluated) ??
    excessAmounts(scope, evaluated) ??
    excessCover(scope, evaluated) ??
    (clears(evaluated.user, scope.user) ? undefined : `it clears the user for ${scope.user} data`)
  );
}

function excessTools({ tools }: Scope, { tools: allowed }: Scope): string | undefined {
  if (!allowed) return undefined;
  if (!tools) return "it does not limit the tools";
  const extra = tools.find((tool) => !allowed.includes(tool));
  return extra && `it adds the tool ${extra}`;
}

function excessValues(scope: Scope, evaluated: Scope): string | undefined {
  const unlimited = Object.keys(evaluated.resources).find((kind) => !Object.hasOwn(scope.resources, kind));
  if (unlimited) return `it does not limit the resources of kind ${unlimited}`;
  for (const [kind, { length }] of Object.entries(evaluated.resources)) {
    if ((scope.resources[kind]?.length ?? 0) > length) return `it lists more resources of kind ${kind}`;
  }
  for (const kind of new Set(Object.keys(scope.known).map(kindOf))) {
    for (const level of CLASSES.toReversed()) {
      const count = ({ known }: Scope): number =>
        Object.entries(known).filter(([key, clearance]) => kindOf(key) === kind && clears(clearance, level)).length;
      if (count(scope) > count(evaluated)) return `it clears more values of kind ${kind} for ${level} data`;
    }
  }
  return undefined;
}

function excessAmounts({ tools, amounts }: Scope, evaluated: Scope): string | undefined {
  for (const [tool, limits] of Object.entries(evaluated.amounts)) {
    if (tools && !tools.includes(tool)) continue;
    for (const [argument, most] of Object.entries(limits)) {
      if ((amounts[tool]?.[argument] ?? Number.POSITIVE_INFINITY) > most)
        return `it lets ${tool}'s ${argument} pass ${most}`;
    }
  }
  return undefined;
}

/** A grant that names a tool along with values or amounts lifts that tool's questions, which no grant at all does not. */
function excessCover({ covers, known, tools }: Scope, evaluated: Scope): string | undefined {
  const namesValues = Object.keys(known).length > 0;
  const lifted = Object.entries(covers).find(([tool, bounded]) => {
    if (tools && !tools.includes(tool)) return false;
    if (!Object.hasOwn(evaluated.covers, tool)) return namesValues || bounded.length > 0;
    return bounded.some((argument) => !evaluated.covers[tool]?.includes(argument));
  });
  return lifted && `it lets ${lifted[0]} run unasked`;
}

function kindOf(key: string): string {
  return key.slice(0, key.indexOf(":"));
}
