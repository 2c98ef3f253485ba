import { EsclusaError } from "../../core/errors.js";
import type { KeyPath } from "../../core/source.js";
import { mistake } from "../../core/validate.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Policy } from "../../policy/policy.js";
import { findUndeclaredSink } from "../../policy/tool-arguments.js";
import { parseRange } from "../egress/address.js";
import { matchDestination, matchHost } from "../egress/host.js";

const checkedDefinitions = new WeakMap<ToolDefinition, Policy>();
const checkedPolicies = new WeakSet<Policy>();

/** Throws when the policy treats a tool as harmless that does not look it. */
export function checkDefinitions(policy: Policy, definitions: readonly ToolDefinition[]): void {
  for (const definition of definitions) {
    if (checkedDefinitions.get(definition) === policy) continue;
    const found = findUndeclaredSink(policy, definition);
    if (found) throw found;
    checkedDefinitions.set(definition, policy);
  }
}

/** Throws on a malformed host, range or destination now, and not at the first request. */
export function checkEgressRules(policy: Policy): void {
  if (checkedPolicies.has(policy)) return;
  function checkEach(path: KeyPath, entries: readonly string[] = [], parse: (entry: string) => unknown): void {
    for (const [index, entry] of entries.entries()) {
      try {
        parse(entry);
      } catch (error) {
        throw error instanceof EsclusaError
          ? mistake(policy.source, [...path, index], error.code, error.problem, error.fix)
          : error;
      }
    }
  }
  const { egress, credentials = {} } = policy.input;
  checkEach(["egress", "hosts"], egress?.hosts, matchHost);
  checkEach(["egress", "private"], egress?.private, parseRange);
  for (const [name, { destinations }] of Object.entries(credentials))
    checkEach(["credentials", name, "destinations"], destinations, matchDestination);
  checkedPolicies.add(policy);
}
