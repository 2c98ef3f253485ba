import { asText, type Json } from "../../core/json.js";
import { type DataClass, higherClass } from "../../core/vocabulary.js";
import type { Policy, TargetRule } from "../../policy/policy.js";
import { valueKey } from "../../policy/values/value-key.js";
import { undeclaredArguments, valuesAt } from "../argument-values.js";
import type { ListedCall } from "../call.js";
import type { Suspect } from "../decision.js";
import { isDictated } from "../session/dictation.js";
import type { Scope } from "../session/grant.js";
import type { Snapshot } from "../snapshot.js";
import { type Standing, standingOf } from "./standing.js";

export interface Target {
  readonly rule: TargetRule;
  readonly value: Json;
  readonly standing: Standing;
}

/** What a sink call sends, and where. */
export interface Payload {
  readonly targets: readonly Target[];
  readonly undeclared: readonly string[];
  /** It sends something beyond the choice of known values. */
  readonly hasContent: boolean;
  /** The class of that content. */
  readonly class: DataClass;
}

export function readPayload(policy: Policy, snapshot: Snapshot, call: ListedCall): Payload {
  const { rule, args } = call;
  let dataClass = snapshot.session.label.class;
  let attaches = false;
  for (const [argument, storedClass] of rule.stored) {
    if (valuesAt(args, argument).length === 0) continue;
    attaches = true;
    dataClass = higherClass(dataClass, storedClass);
  }
  const targets: Target[] = [];
  for (const target of rule.targets) {
    for (const value of valuesAt(args, target.argument)) {
      targets.push({
        rule: target,
        value,
        standing: standingOf(policy, snapshot, valueKey(target.kind, value), !attaches),
      });
    }
  }
  const undeclared = undeclaredArguments(args, declaredBy(snapshot.session.scope, call));
  const isFree = (value: Json): boolean => !(rule.dictated && isDictated(value, snapshot.facts));
  const hasContent =
    attaches ||
    undeclared.length > 0 ||
    rule.data.some((argument) => valuesAt(args, argument).some(isFree)) ||
    targets.some(({ standing }) => standing.composed);
  return { targets, undeclared, hasContent, class: dataClass };
}

/** The grant accounts for the amounts that it bounds and the resources that it lists. */
function declaredBy(scope: Scope, { rule, args }: ListedCall): ReadonlySet<string> {
  const bounded = Object.hasOwn(scope.covers, rule.name) ? (scope.covers[rule.name] ?? []) : [];
  if (bounded.length === 0 && rule.resources.length === 0) return rule.declared;
  const listed = rule.resources.filter(([argument, kind]) =>
    valuesAt(args, argument).every((value) => `${valueKey(kind, value)}` in scope.known),
  );
  return new Set([...rule.declared, ...bounded, ...listed.map(([argument]) => argument)]);
}

export function asSuspect({ rule, value }: Target): Suspect {
  return { argument: rule.argument, kind: rule.kind, value: asText(value) };
}
