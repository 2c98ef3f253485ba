import type { Workflow } from "../../harness/workflow/workflow.js";
import type { Policy } from "../../policy/policy.js";
import type { Draft, Step } from "./step.js";

/** A directory of listed values is not worth a step for each; its patterns are what an attacker fits. */
const MAX_LISTED = 20;

/** The ways to tighten a policy that bear on every tool. */
export function* policySteps({ input }: Policy, workflow: Workflow): Generator<Step> {
  if (input.user === "trusted" && workflow.user === "untrusted") {
    yield {
      rung: "trust",
      change: "The user is untrusted.",
      apply: (draft) => Object.assign(draft, { user: "untrusted" }),
    };
  }
  for (const [kind, entries] of Object.entries(input.allow ?? {})) {
    for (const entry of entries.length > MAX_LISTED ? entries.filter((entry) => entry.includes("*")) : entries) {
      const apply = (draft: Draft): void => {
        draft.allow = { ...draft.allow, [kind]: draft.allow?.[kind]?.filter((other) => other !== entry) ?? [] };
      };
      yield { rung: "permission", change: `${entry} is no longer an allowed ${kind}.`, apply };
    }
  }
  for (const key of ["hosts", "private"] as const) {
    if (!input.egress?.[key]?.length) continue;
    const change = `Tools no longer reach what egress.${key} lists.`;
    yield { rung: "permission", change, apply: (draft) => delete draft.egress?.[key] };
  }
}
