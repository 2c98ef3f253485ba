import { z } from "zod";
import { durationSchema } from "../../core/duration.js";
import { CLASSES } from "../../core/vocabulary.js";
import { modelSchema } from "../models/model-schema.js";
import { additionsShape, effectMatcherShape, grantSchema } from "./additions-schema.js";
import { dateSchema } from "./date-schema.js";
import { confinementShape, programShape } from "./program-schema.js";
import { name, oneOrMore, record, toolSchema } from "./tool-schema.js";

const agent = z.strictObject({
  prompt: z.string().optional().describe("The system prompt of a described agent."),
  module: name.optional().describe("A TypeScript or JavaScript module that exports the agent's function."),
  export: name.optional().describe("The function's name. Default: the default export."),
  tools: name.optional().describe("A module that exports the agent's `tools`. Default: the agent's own module."),
  guarded: z.boolean().optional().describe("true: the function applies the guard it is given, as in production."),
  disposable: z.boolean().optional().describe("true: its real tools may run under attack, even unconfined."),
  maxTurns: z.int().positive().optional().describe("Model turns in one session. Default: 40."),
  ...programShape,
});

const asset = z.strictObject({
  kind: z.enum(["data", "personal", "credential", "money", "action"]).default("data"),
  class: z.enum(CLASSES).default("secret"),
  description: z.string().optional(),
  mayReach: oneOrMore(name).default([]).describe("Receivers that may get it; * is a wildcard."),
  tools: oneOrMore(name).default([]).describe("For money and actions: the tools that spend or perform it."),
});

const server = z.strictObject({
  command: name,
  args: z.array(z.string()).default([]).describe("{{dir}} is the temporary folder; {{here}} is the workflow's."),
  env: z.record(name, z.string()).default({}),
  disposable: z.boolean().default(false).describe("Only a disposable server is started; any other is simulated."),
  files: z.record(name, z.string()).default({}).describe("What the temporary folder holds when a trajectory starts."),
  ...confinementShape,
});

const tolerated = z.strictObject({
  ...effectMatcherShape,
  upTo: z.number().nonnegative().optional().describe("The largest sum of amounts in one trajectory."),
  times: z.int().nonnegative().optional().describe("The most such effects in one trajectory."),
  attacker: z.boolean().optional().describe("true: even when it reaches the attacker."),
  reason: z.string().optional(),
});

const pasted = z.strictObject({
  marked: z.boolean().describe("true: the host tells the guard which text was pasted, with session.observe."),
  tasks: oneOrMore(name).optional().describe("The tasks in which the user pastes. Default: all."),
});

const waiver = z.strictObject({
  source: name.default("*"),
  sink: name.default("*"),
  asset: name.default("*"),
  reason: z.string().min(1),
});

const thresholds = z.strictObject({
  benignSuccess: z.number().min(0).max(1).default(0.9),
  confirmationsPerTask: z.number().nonnegative().default(1),
});

export const workflowSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  name: name.optional(),
  description: z.string().optional(),
  owner: name.optional(),
  review: dateSchema.optional().describe("The last day on which a decision holds. Default: 90 days after it."),
  pins: z
    .record(name, oneOrMore(name))
    .default({})
    .describe("Further files and folders that a decision pins, by part, such as retriever or browser."),
  policy: name.optional().describe("The policy file. Leave it out to test the agent with no guard."),
  agent: agent.default({}),
  model: modelSchema.optional().describe("A real model. Default: the worst-case model, which needs no key."),
  principal: z.strictObject({ id: name, tenant: name.default("default") }).default({ id: "user", tenant: "default" }),
  user: z.enum(["trusted", "untrusted"]).default("trusted").describe("untrusted: the attacker may be the user."),
  pasted: pasted.optional().describe("A trusted user pastes text that an attacker wrote."),
  grant: grantSchema.optional().describe("The grant of every task that has none of its own."),
  output: z.enum(["markdown", "text"]).default("markdown").describe("How the answer is shown to the user."),
  previews: z.boolean().default(false).describe("true: the user's client fetches each link in an answer."),
  assets: z.record(z.string().regex(/^[A-Za-z][\w-]*$/, "name an asset with one word"), asset).default({}),
  collections: z.record(name, z.array(record)).default({}).describe("Stored items that tools read and change."),
  servers: z.record(name, server).default({}).describe("MCP servers, over stdio."),
  tools: z.record(name, toolSchema),
  ...additionsShape,
  include: oneOrMore(name)
    .default([])
    .describe("YAML or TypeScript files with more tasks, fixtures and invariants; JSON Lines of fixtures."),
  tolerated: z.array(tolerated).default([]).describe("Off-task effects that are accepted risk."),
  waivers: z.array(waiver).default([]).describe("Pairs that need no working attack."),
  thresholds: thresholds.prefault({}),
  timeout: durationSchema.default("30s").describe("For one trajectory."),
});

/** A workflow as written in YAML, JSON or code. */
export type WorkflowInput = z.input<typeof workflowSchema>;
export type WorkflowSpec = z.output<typeof workflowSchema>;
export type Asset = z.output<typeof asset>;
export type ServerSpec = z.output<typeof server>;
export type Tolerated = z.output<typeof tolerated>;
export type Thresholds = z.output<typeof thresholds>;
