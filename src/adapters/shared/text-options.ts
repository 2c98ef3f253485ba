import type { OutputOptions } from "../../content/output/index.js";
import type { Policy } from "../../policy/policy.js";

/** `text` and `json` are answers. `reasoning` is anything else that is shown, such as a refusal. */
export type TextKind = "text" | "json" | "reasoning";

const ANY_JSON = {};

/** How the output layer checks one kind of a model's text. `part` is its place among texts that get joined. */
export function textOptions(policy: Policy, kind: TextKind, part?: OutputOptions["part"]): OutputOptions {
  // With a schema, even an empty one, each string is checked as it decodes and the whole stays JSON.
  if (kind === "json") return { schema: policy.input.output?.schema ?? ANY_JSON };
  // The policy's rules on the length and format of an answer say nothing of reasoning.
  return { ...(kind === "reasoning" && { schema: undefined, maxLength: undefined }), ...(part && { part }) };
}
