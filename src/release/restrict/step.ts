import { listOf } from "../../policy/compile-tool-rule.js";
import { loadPolicy } from "../../policy/load-policy.js";
import type { Policy } from "../../policy/policy.js";
import type { PolicyInput, ToolRuleInput } from "../../policy/policy-schema.js";

/** What a restriction can take away, from the mildest to the harshest. */
export const RUNGS = ["trust", "role", "data class", "permission", "autonomy", "sink", "source"] as const;
export type Rung = (typeof RUNGS)[number];

/** A copy of a policy, open to edits. */
export type Draft = Omit<PolicyInput, "tools"> & { tools: Record<string, ToolRuleInput> };

/** One way to take authority from the agent. */
export interface Step {
  readonly rung: Rung;
  /** Absent when it bears on every tool. */
  readonly tool?: string;
  /** A sentence for the reader. */
  readonly change: string;
  apply(draft: Draft): void;
}

export function removeTool(rung: Rung, tool: string): Step {
  return { rung, tool, change: `${tool} is removed.`, apply: (draft) => delete draft.tools[tool] };
}

export function applySteps(policy: Policy, steps: readonly Step[]): Policy {
  // Not structuredClone: two tools that share a YAML anchor must not share an edit.
  const draft: Draft = JSON.parse(JSON.stringify({ ...policy.input, tools: {} }));
  for (const [name, rule] of Object.entries(policy.input.tools ?? {})) {
    draft.tools[name] = JSON.parse(JSON.stringify(rule ?? {}));
  }
  for (const step of steps) step.apply(draft);
  dropUnreadWriters(draft);
  const restricted = loadPolicy(draft);
  if (restricted.highestClass !== "internal" || policy.highestClass === "internal") return restricted;
  // Stored data has the policy's highest class by default, which must not fall with the last secret tool.
  for (const rule of Object.values(draft.tools)) {
    if (Array.isArray(rule.stored)) rule.stored = Object.fromEntries(rule.stored.map((name) => [name, "secret"]));
  }
  return loadPolicy(draft);
}

/** A policy may not write a memory that none of its tools reads. */
function dropUnreadWriters(draft: Draft): void {
  const read = Object.values(draft.tools).flatMap((rule) => listOf(rule.returns?.reads));
  const stranded = Object.entries(draft.tools).filter(([, rule]) =>
    listOf(rule.writes).some((memory) => !read.includes(memory)),
  );
  for (const [name] of stranded) delete draft.tools[name];
  if (stranded.length > 0) dropUnreadWriters(draft);
}
