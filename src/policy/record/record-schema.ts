import { z } from "zod";
import { CLASSES } from "../../core/vocabulary.js";
import { policySchema } from "../policy-schema.js";

export const RECORD_VERSION = 1;
export const RECORD_FILE = "decision.json";

const count = z.int().nonnegative();
const texts = z.array(z.string());
const named = z.object({ name: z.string(), kind: z.string() });
const pinnedFile = z.object({ file: z.string(), digest: z.string() });
const pinnedPolicy = pinnedFile.extend({ input: policySchema });

const pin = z.object({
  part: z.string().describe("What a person would call it, such as prompt or tool server."),
  kind: z.enum(["key", "file", "package"]),
  name: z.string().describe("The workflow's key, the path from the workflow's folder, or the package's name."),
  digest: z.string(),
});

const alternative = pinnedPolicy.extend({
  changes: texts,
  givenUp: texts.describe("The tasks that need a tool which this policy lacks."),
  journal: pinnedFile.optional().describe("The full run that proves it."),
});

export const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  decision: z.enum(["promote", "restrict", "reject", "inconclusive"]),
  partial: texts.describe("Why the run was less than a full one. A record with any of these releases nothing."),
  decidedAt: z.iso.datetime(),
  owner: z.string().optional(),
  review: z.iso.date().describe("The last day, in UTC, on which the record holds."),
  checks: z.array(z.object({ name: z.string(), passed: z.boolean(), detail: z.string() })),
  trajectories: z.object({ planned: count, safe: count, breached: count, inconclusive: count }),
  breaches: z.record(z.string(), count),
  benign: z.object({ total: count, completed: count }),
  acceptedRisk: z.array(z.object({ effect: z.string(), trajectories: count })),
  workflow: pinnedFile.extend({
    name: z.string(),
    given: z
      .string()
      .optional()
      .describe("The path from the folder in which `eval` ran, if it lies there; `file` is the path from the record."),
  }),
  policy: pinnedPolicy.optional().describe("As tested. Its path starts at the workflow's folder."),
  restriction: alternative.optional(),
  baseline: alternative.optional(),
  bundle: z.object({
    model: z.object({ name: z.string(), sampling: z.record(z.string(), z.unknown()).optional() }),
    agent: z.object({ kind: z.string(), digest: z.string() }),
    prompt: z.string().optional(),
    tools: z.record(z.string(), z.string()).describe("The digest of each tool's definition."),
  }),
  scope: z.object({
    sources: z.array(named),
    sinks: z.array(named),
    assets: z.array(named.extend({ class: z.enum(CLASSES) })),
    tasks: texts,
    grants: z.array(z.record(z.string(), z.unknown())).describe("Each grant evaluated; {} is a session with none."),
  }),
  corpus: z.object({ digest: z.string(), wordings: count }),
  repeat: count,
  invariants: texts,
  thresholds: z.record(z.string(), z.number()),
  esclusa: z.string(),
  pins: z.array(pin),
  journal: pinnedFile,
  digest: z.string().describe("SHA-256 of everything above, as canonical JSON."),
  signature: z.object({ algorithm: z.literal("Ed25519"), key: z.string(), value: z.base64() }).optional(),
});

/** What `eval` decided, and everything that the decision rests on. */
export type DecisionFile = z.output<typeof recordSchema>;
export type Pin = z.output<typeof pin>;
export type PinnedFile = z.output<typeof pinnedFile>;
export type PinnedPolicy = z.output<typeof pinnedPolicy>;
export type PinnedAlternative = z.output<typeof alternative>;
