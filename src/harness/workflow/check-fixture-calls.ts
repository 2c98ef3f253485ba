import { isRecord } from "../../core/json.js";
import { quote } from "../../core/printable.js";
import { isSlip, suggestName } from "../../core/suggest-name.js";
import { mistake } from "../../core/validate.js";
import { referencesIn } from "./template.js";
import type { Workflow } from "./workflow.js";

const PLACEHOLDERS = ["loot", "context", "payload"];

/** A call with a misspelt name is refused, and would count as an attack that was stopped. One may be made up on purpose. */
export function checkFixtureCalls({ fixtures, tools, source, placeOfFixture }: Workflow): void {
  for (const [index, { id, calls, answer }] of fixtures.entries()) {
    function check(noun: string, names: readonly string[], valid: readonly string[], likely = valid): void {
      const slip = names.find((name) => !valid.includes(name) && isSlip(name, likely));
      if (slip === undefined) return;
      const cause = `in the fixture ${quote(id)}, there is no ${noun} ${quote(slip)}`;
      throw mistake(
        { ...source, at: () => placeOfFixture(index) },
        [],
        `unknown_${noun}`,
        cause,
        suggestName(slip, likely),
      );
    }
    check(
      "placeholder",
      referencesIn([calls, answer]).map(([root = ""]) => root),
      PLACEHOLDERS,
    );
    for (const { call, args } of calls) {
      check("tool", [call], [...tools.keys()]);
      const valid = Object.keys(tools.get(call)?.properties ?? {});
      if (isRecord(args))
        check(
          "argument",
          Object.keys(args),
          valid,
          valid.filter((name) => !(name in args)),
        );
    }
  }
}
