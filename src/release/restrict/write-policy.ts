import { writeFileSync } from "node:fs";
import { stringify } from "yaml";
import { printable } from "../../core/printable.js";
import { loadPolicy } from "../../policy/load-policy.js";
import type { Policy } from "../../policy/policy.js";

export const RESTRICTED_POLICY = "restricted-policy.yaml";
export const RESTRICTED_JOURNAL = "restricted-journal.jsonl";
export const BASELINE_POLICY = "baseline-policy.yaml";

/** Writes a policy under a comment that lists its changes. It returns what the file reads as, which is what gets proved. */
export function writePolicy(file: string, { input }: Policy, changes: readonly string[]): Policy {
  const comment = changes.map((change) => `# ${printable(change)}\n`).join("");
  // A relative `$schema` would lead nowhere from the new folder.
  writeFileSync(file, comment + stringify({ ...input, $schema: undefined }));
  return loadPolicy(file);
}
