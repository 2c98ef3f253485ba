import type { Transaction } from "../../store/store.js";
import type { ListedCall } from "../call.js";
import { type Spent, spend, spentOn } from "../layers/budget.js";
import { recordKey } from "../record-key.js";
import type { Identity } from "../session/session-record.js";
import type { Step } from "../session/session-state.js";

/** A window opens with the first call and ends with this record. */
interface PrincipalBudget extends Spent {
  readonly endsAt: number;
}

export function budgetKey({ tenant, principal }: Identity, tool: string): string {
  return recordKey("budget", tenant, principal, tool);
}

export function principalSpent(
  transaction: Transaction,
  identity: Identity,
  { rule }: ListedCall,
): PrincipalBudget | undefined {
  return rule.principalLimit && transaction.get<PrincipalBudget>(budgetKey(identity, rule.name));
}

/** Nothing is refunded when a tool fails: its effect may have happened. */
export function reserveBudget(step: Step, identity: Identity, call: ListedCall): void {
  const { transaction, session } = step;
  const { rule, args } = call;
  const granted = session.scope.amounts[rule.name];
  if (rule.limit || granted) {
    const spent = spend(spentOn(session, rule.name), args, Object.keys({ ...rule.limit?.sum, ...granted }));
    step.session = { ...session, spent: { ...session.spent, [rule.name]: spent } };
  }
  if (rule.principalLimit) {
    const before = principalSpent(transaction, identity, call);
    const endsAt = before?.endsAt ?? transaction.now + rule.principalLimit.windowMs;
    transaction.put(
      budgetKey(identity, rule.name),
      { ...spend(before, args, Object.keys(rule.principalLimit.sum ?? {})), endsAt },
      endsAt,
    );
  }
}
