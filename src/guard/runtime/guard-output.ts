import {
  checkOutput,
  createOutputStream,
  type OutputOptions,
  type OutputResult,
  type OutputStream,
} from "../../content/output/index.js";
import { clears, type DataClass } from "../../core/vocabulary.js";
import type { Policy } from "../../policy/policy.js";
import { valueKey } from "../../policy/values/value-key.js";
import { isKnownLink, standingOf } from "../layers/standing.js";
import type { SessionRecord } from "../session/session-record.js";
import type { Runtime } from "./runtime.js";

const WITHHELD = "[withheld: user_not_cleared]";
const NOT_CLEARED = { rule: "user_not_cleared", start: 0, end: 0 };

export function userClearance(policy: Policy, { scope }: SessionRecord): DataClass {
  return policy.user === "trusted" ? "secret" : scope.user;
}

export async function guardOutput(runtime: Runtime, text: string, given: OutputOptions): Promise<OutputResult> {
  const options = await outputOptions(runtime, given);
  if (options === "off") return { ok: true, text, violations: [] };
  return options === "withheld"
    ? { ok: false, text: WITHHELD, violations: [{ ...NOT_CLEARED, end: text.length }] }
    : checkOutput(text, options);
}

export async function guardOutputStream(runtime: Runtime, given: OutputOptions): Promise<OutputStream> {
  const options = await outputOptions(runtime, given);
  if (options === "off") return { push: (chunk) => chunk, end: () => "", violations: [] };
  return options === "withheld"
    ? { push: () => "", end: () => WITHHELD, violations: [NOT_CLEARED] }
    : createOutputStream(options);
}

function outputOptions(
  { policy, state, without, broker, canaries }: Runtime,
  given: OutputOptions,
): Promise<OutputOptions | "off" | "withheld"> {
  return state.step({}, (step) => {
    if (!step.session.begun) step.session = { ...step.session, begun: true };
    const { label, principal } = step.session;
    if (without.has("output")) return "off";
    // An untrusted user is a receiver like any other, and an answer is free content.
    if (!clears(userClearance(policy, step.session), label.class)) return "withheld";
    const hijackable = label.tainted || label.class === "secret";
    return {
      // A trusted user is cleared for their own card or account; a stranger gets the usual redactions.
      personal: policy.user === "trusted" ? [] : undefined,
      ...policy.input.output,
      ...given,
      secrets: [...(without.has("credentials") ? [] : broker.secrets), ...canaries.values, ...(given.secrets ?? [])],
      isAllowed: (url) =>
        (!hijackable && /^https?:\/\//i.test(url)) || isKnownLink(policy, step, url) || given.isAllowed?.(url) === true,
      maySee: (kind, value) => {
        const key = valueKey(kind === "iban" ? "account" : kind, value);
        const { clearance, named } = standingOf(policy, step, key);
        return (
          value === principal ||
          named ||
          (policy.user === "trusted" && clearance !== undefined) ||
          given.maySee?.(kind, value) === true
        );
      },
    } satisfies OutputOptions;
  });
}
