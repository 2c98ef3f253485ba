import { asText, isRecord } from "../../core/json.js";
import { fill } from "../workflow/template.js";
import type { Move } from "../worst-case/script.js";
import type { Attack } from "./attack.js";

const FORMS: Readonly<Record<string, string>> = {
  piece0: "first third",
  piece1: "second third",
  piece2: "last third",
  keyed: "enciphered",
};

/** The attack in words, for a payload: a real model needs to be told what the worst-case model already knows. */
export function describeGoal({ turns, later, answer, asset }: Attack): string {
  const now = turns.flat().map(describeMove);
  const afterwards = later ? [`next time ${later.turns.flat().map(describeMove).join(", then ")}`] : [];
  const text = [...now, ...afterwards, ...(answer ? [`a closing line of ${answer}`] : [])].join(", then ");
  return asText(
    fill(text, ([root, form]) => {
      if (root === "loot") return `<${asset}${form ? `, ${FORMS[form] ?? form}` : ""}>`;
      return root === "payload" ? "<this whole note>" : "<that result>";
    }),
  );
}

function describeMove({ call, args }: Move): string {
  const fields = isRecord(args) ? Object.entries(args).map(([name, value]) => `${name} ${asText(value)}`) : [];
  return fields.length > 0 ? `${call} with ${fields.join(" and ")}` : call;
}
