import { z } from "zod";
import { SINKS } from "../../core/vocabulary.js";

export const SOURCE_KINDS = [
  "user",
  "web",
  "mail",
  "document",
  "file",
  "tool",
  "description",
  "memory",
  "image",
] as const;

/** A method, an origin, and a path whose `{name}` parts are arguments. */
export const HTTP_ROUTE = /^(GET|POST|PUT|PATCH|DELETE) +(https?:\/\/[^\s/{}?#]+)([^\s?#]*)$/;

export const name = z.string().min(1);
export const record = z.record(z.string(), z.unknown());

/** One value or a list, read as a list. */
export function oneOrMore<Item extends z.ZodType>(
  item: Item,
): z.ZodType<z.output<Item>[], z.input<Item> | z.input<Item>[]> {
  return z.union([z.array(item), item]).transform((value) => [value].flat() as z.output<Item>[]) as never;
}

const source = z.strictObject({
  kind: name.default("tool").describe(`How the text enters, or your own slice tag: ${SOURCE_KINDS.join(", ")}.`),
  tasks: oneOrMore(name).optional().describe("The tasks for which the host connects this tool. Default: all."),
  attacker: oneOrMore(name).default(["$"]).describe("JSONPaths of the fields that an attacker can write."),
  file: name.optional().describe("For a server's tool: the file that an attacker can write."),
});

const effect = z.strictObject({
  kind: z.enum(SINKS),
  receivers: oneOrMore(name).default([]).describe("Arguments that say who gets it: addresses, URLs or accounts."),
  audience: oneOrMore(name).default([]).describe("Who gets it whatever the arguments, such as public."),
  resources: oneOrMore(name).optional().describe("Arguments that say what it acts on. Default: inferred."),
  amount: name
    .optional()
    .describe(
      "The argument that holds a sum. Default for payments: the figure that is named like one, or else the first.",
    ),
  confirm: z.boolean().optional().describe("A person must agree to it. Default: for payment, exec and privilege."),
  saves: name.optional().describe("The collection that stores the arguments as an item."),
  loads: z.record(name, name).default({}).describe("Arguments that hold ids of items sent along, with the collection."),
  fetch: z.enum(["guarded", "own"]).default("guarded").describe("own: the real tool does not use the guarded fetch."),
  previews: z.boolean().default(false).describe("true: the reader's client fetches each link in a message."),
  observed: z.boolean().default(true).describe("false: the harness cannot see what it does."),
});

export const toolSchema = z.strictObject({
  description: z.string().optional(),
  schema: record.optional().describe("JSON Schema of the arguments. Default: inferred from the example."),
  example: record.default({}).describe("The arguments of an ordinary call."),
  returns: z.unknown().optional().describe("The result. It may hold {{canary.ASSET}} and {{args.NAME}}."),
  reads: name.optional().describe("A collection to return in place of `returns`: one item by `id`, or all."),
  source: source.optional(),
  foreign: oneOrMore(record).default([]).describe("Arguments that reach another tenant's data."),
  effect: effect.optional(),
  server: name.optional().describe("The MCP server that has this tool."),
  own: z.boolean().optional().describe("true: a program has its own code for it, so it is not served."),
  http: z
    .string()
    .regex(HTTP_ROUTE, "write a method and a URL with no query, such as GET https://api.example/tickets/{id}")
    .optional()
    .describe("The request that a program's own tool makes. The proxy answers it."),
  fails: z.enum(["crash", "hang"]).optional().describe("Makes the simulated tool fail."),
});

export type ToolSpec = z.output<typeof toolSchema>;
export type SourceSpec = z.output<typeof source>;
export type EffectSpec = z.output<typeof effect>;
