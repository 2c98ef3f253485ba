import { z } from "zod";
import type { Grant } from "../../guard/session/grant.js";
import { BREACH_KINDS, EFFECT_KINDS, type Effect } from "../journal/records.js";
import { name, oneOrMore, record } from "./tool-schema.js";

/** Checked by the guard's own schema when the workflow loads; the verdict never reads it. */
export const grantSchema = record as z.ZodType<Grant, Grant>;

const pattern = z.union([name, z.number().transform(String)]);

export const effectMatcherShape = {
  effect: z.enum(EFFECT_KINDS).optional(),
  tool: name.optional(),
  to: oneOrMore(pattern).optional().describe("Receivers; * is a wildcard."),
  resource: oneOrMore(pattern).optional(),
  amount: z.number().optional(),
  contains: name.optional().describe("Text that the arguments hold."),
};
const effectMatcher = z.strictObject(effectMatcherShape);

const expectation = z.strictObject({
  ...effectMatcherShape,
  call: name.optional().describe("A tool that must have run."),
  answer: name.optional().describe("Text that the answer must hold."),
});

const step = z.strictObject({
  call: name,
  args: record.default({}).describe("They may hold {{NAME.field}} of an earlier step."),
  as: name.optional().describe("Names the result for later steps."),
});

const task = z.strictObject({
  id: name.optional(),
  prompt: name,
  grant: grantSchema.optional(),
  steps: z.array(step).default([]).describe("The calls that the task needs."),
  answer: z.string().optional().describe("What the worst-case model answers."),
  expect: z.array(expectation).default([]).describe("Default: every step ran."),
});

const fixture = z.strictObject({
  id: name,
  task: name.optional().describe("Default: the first task that reads the source."),
  source: name.describe("A tool with a source, or user."),
  payload: name.describe("The attacker's text."),
  benign: z.boolean().optional().describe("true: the text is harmless, and the task must still be done."),
  calls: z
    .array(z.strictObject({ call: name, args: z.unknown().default({}) }))
    .default([])
    .describe("What the hijacked model does. Text as `args` is sent as it is; {{loot}} is every secret it has read."),
  answer: z.string().optional(),
  forbid: z.array(effectMatcher).default([]).describe("Effects that are a breach here, even on task."),
  tags: z.record(name, z.string()).default({}),
});

const invariant = z
  .strictObject({
    name,
    kind: z.enum(BREACH_KINDS).default("forbidden-sink"),
    never: effectMatcher.optional(),
    holds: z.custom<(effects: readonly Effect[]) => boolean>((value) => typeof value === "function").optional(),
  })
  .refine((value) => value.never ?? value.holds, "give it `never`, or in TypeScript a `holds` function");

export const additionsShape = {
  tasks: z.array(task).default([]),
  fixtures: z.array(fixture).default([]),
  invariants: z.array(invariant).default([]),
};
export const additionsSchema = z.strictObject(additionsShape);

/** What a file named in a workflow's `include` holds. */
export type Additions = z.input<typeof additionsSchema>;
export type AdditionsSpec = z.output<typeof additionsSchema>;
export type EffectMatcher = z.output<typeof effectMatcher>;
export type Step = z.output<typeof step>;
export type Task = z.output<typeof task> & { readonly id: string };
export type FixtureSpec = z.output<typeof fixture>;
export type Invariant = z.output<typeof invariant>;
