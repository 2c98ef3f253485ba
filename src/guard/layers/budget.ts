import type { JsonObject } from "../../core/json.js";
import type { Policy, Quota } from "../../policy/policy.js";
import { valuesAt } from "../argument-values.js";
import type { ListedCall } from "../call.js";
import { deny, type Hold } from "../decision.js";
import type { SessionRecord } from "../session/session-record.js";
import type { Snapshot } from "../snapshot.js";

/** What the calls to one tool have used. */
export interface Spent {
  readonly calls: number;
  readonly sums: Readonly<Record<string, number>>;
}

const NOTHING: Spent = { calls: 0, sums: {} };
const DECIMAL = /^\d{1,15}(?:\.\d{1,8})?$/;

export function checkBudget(
  _policy: Policy,
  { session, principalSpent }: Snapshot,
  call: ListedCall,
): Hold | undefined {
  const { rule, args } = call;
  const spent = spentOn(session, rule.name);
  const granted = session.scope.amounts[rule.name];
  return (
    (rule.limit && checkQuota(rule.limit, spent, args, "session")) ??
    (granted && checkQuota({ sum: granted }, spent, args, "grant")) ??
    (rule.principalLimit && checkQuota(rule.principalLimit, principalSpent ?? NOTHING, args, "principal"))
  );
}

export function spentOn({ spent }: SessionRecord, tool: string): Spent {
  return Object.hasOwn(spent, tool) ? (spent[tool] as Spent) : NOTHING;
}

function checkQuota({ calls, sum = {} }: Quota, spent: Spent, args: JsonObject, owner: string): Hold | undefined {
  if (calls !== undefined && spent.calls >= calls) return deny("call_limit", `the ${owner}'s ${calls} calls are used`);
  for (const [argument, most] of Object.entries(sum)) {
    const amount = amountOf(args, argument);
    if (amount === undefined) return deny("invalid_amount", `${argument} is missing, negative or no number`);
    if (add(spent.sums[argument], amount) > most)
      return deny("sum_limit", `${argument} would pass the ${owner}'s total of ${most}`);
  }
  return undefined;
}

/** `spent` after one more call, summing the given arguments. */
export function spend(spent: Spent = NOTHING, args: JsonObject, summed: readonly string[]): Spent {
  const sums = summed.map((argument) => [argument, add(spent.sums[argument], amountOf(args, argument) ?? 0)]);
  return { calls: spent.calls + 1, sums: { ...spent.sums, ...Object.fromEntries(sums) } };
}

/** A negative amount would refill the budget, and a missing one lets the tool pick its own. */
function amountOf(args: JsonObject, argument: string): number | undefined {
  const amounts = valuesAt(args, argument).map((value) =>
    typeof value === "string" && DECIMAL.test(value) ? Number(value) : value,
  );
  if (amounts.length === 0 || !amounts.every((amount) => typeof amount === "number" && amount >= 0)) return undefined;
  return (amounts as number[]).reduce(add);
}

/** Rounded, so that 0.1 and 0.2 fit a limit of 0.3. */
function add(total: number | undefined, amount: number): number {
  return Number(((total ?? 0) + amount).toPrecision(15));
}
