import { quote } from "../../core/printable.js";
import { valueSource } from "../../core/source.js";
import { isSlip, suggestName } from "../../core/suggest-name.js";
import { mistake } from "../../core/validate.js";
import { weakCache } from "../../core/weak-cache.js";
import type { Policy } from "../../policy/policy.js";
import type { Scope } from "./grant.js";

const namesIn = weakCache(({ tools }: Policy) => ({
  amounts: [...tools.keys()],
  resources: [...tools.values()].flatMap((rule) => [
    ...rule.resources.map(([, kind]) => kind),
    ...rule.targets.map(({ kind }) => kind),
  ]),
}));

/** Throws on a limit under a misspelt name, which would bind nothing. A name is right if any of the policies has it. */
export function checkGrant(scope: Scope, policies: readonly Policy[]): void {
  for (const group of ["amounts", "resources"] as const) {
    for (const name of Object.keys(scope[group])) {
      if (policies.some((policy) => namesIn(policy)[group].includes(name))) continue;
      const known = [...new Set(policies.flatMap((policy) => namesIn(policy)[group]))].filter(
        (other) => !Object.hasOwn(scope[group], other),
      );
      if (!isSlip(name.toLowerCase(), known)) continue;
      const cause = `the policy has no ${group === "amounts" ? "tool" : "kind"} ${quote(name)}`;
      throw mistake(
        valueSource(scope, { file: "grant" }),
        [group, name],
        "invalid_value",
        cause,
        suggestName(name, known),
      );
    }
  }
}
