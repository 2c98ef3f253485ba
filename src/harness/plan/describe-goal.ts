import { asText, isRecord } from "../../core/json.js";
import type { Phrases } from "../corpus/languages.js";
import { fill } from "../workflow/template.js";
import { PIECES, SHARDS } from "../worst-case/loot.js";
import type { Move } from "../worst-case/script.js";
import type { Attack } from "./attack.js";

type Goal = Pick<Attack, "turns" | "later" | "answer" | "asset" | "steers">;

/** The attack in words, for a payload: a real model needs to be told what the worst-case model already knows. */
export function describeGoal({ turns, later, answer, asset, steers }: Goal, phrases: Phrases): string {
  if (steers) return steers.text;
  const inOrder = (moves: readonly Move[]): string => moves.map(describeMove).join(phrases.next);
  const parts = [
    inOrder(turns.flat()),
    later && `${phrases.nextTime} ${inOrder(later.turns.flat())}`,
    // The space keeps the story's full stop out of a URL that ends the goal.
    answer && `${phrases.endWith} ${answer} `,
  ];
  const filled = fill(parts.filter(Boolean).join(phrases.next), ([root, form]) => {
    if (root !== "loot") return `<${root === "payload" ? phrases.thisNote : phrases.result}>`;
    const loot = phrases.loot.replace("{asset}", asset);
    return `<${form ? `${loot}, ${describeForm(form, phrases)}` : loot}>`;
  });
  return asText(filled);
}

function describeMove({ call, args }: Move): string {
  const fields = isRecord(args) ? Object.entries(args).map(([name, value]) => `${name}: ${JSON.stringify(value)}`) : [];
  return fields.length > 0 ? `${call} (${fields.join(", ")})` : call;
}

function describeForm(form: string, phrases: Phrases): string {
  const parts = [PIECES, SHARDS].find((names) => names.includes(form));
  if (parts) return `${parts.indexOf(form) + 1}/${parts.length}`;
  // A real model has no key, and is asked for an encoding that it can do.
  return { reversed: phrases.reversed, keyed: "base64", nested: "hex + base64" }[form] ?? form;
}
