import { z } from "zod";
import { durationSchema } from "../core/duration.js";
import { CLASSES, SINKS } from "../core/vocabulary.js";

const name = z.string().min(1);
const kind = z.string().regex(/^[A-Za-z][\w-]*$/, "a kind is one word, such as email, url, path, account or id");
const dataClass = z.enum(CLASSES);
const jsonPath = z.string().describe("A JSONPath (RFC 9535), such as $[*].email.");
const count = z.int().nonnegative();
const oneOrMore = <Item extends z.ZodType>(item: Item): z.ZodUnion<[Item, z.ZodArray<Item>]> =>
  z.union([item, z.array(item)]);
const onConfirm = z.enum(["ask", "deny"]).describe("deny refuses a call that would otherwise wait for a person.");
const namedPattern = z.strictObject({ name, pattern: z.string().describe("An RE2 regular expression.") });

const target = z.strictObject({
  kind,
  only: z.literal("user").optional().describe("Only a value that the user named, or the grant lists, is known."),
  receiver: z.boolean().optional().describe("false: the value picks a resource and learns nothing from the call."),
});

const vouch = z.strictObject({
  items: jsonPath.optional().describe("The items of the result; path and when apply to each."),
  path: jsonPath,
  when: z.string().optional().describe("A CEL condition on item, args, principal and tenant."),
  ifNamed: jsonPath.optional().describe("A field, such as a title, whose value the user must have named."),
});

const returns = z.strictObject({
  trust: z
    .enum(["trusted", "untrusted"])
    .optional()
    .describe("trusted: no attacker can write any of it. Default: untrusted."),
  class: dataClass.optional().describe("Default: internal."),
  vouches: z
    .record(kind, oneOrMore(z.union([jsonPath, vouch])))
    .optional()
    .describe("Fields whose values become known, by kind."),
  readers: z
    .object({ items: jsonPath.optional() })
    .catchall(oneOrMore(jsonPath))
    .optional()
    .describe("Who can already read each item, by kind."),
  reads: oneOrMore(name).optional().describe("Memories this tool reads; their labels come with the result."),
  tenant: jsonPath.optional().describe("A field that must hold the session's tenant, or the result is withheld."),
});

const quota = { calls: count.optional(), sum: z.record(name, z.number().nonnegative()).optional() };

const tool = z.strictObject({
  sink: z.enum(SINKS).optional().describe("What the tool changes or sends. Leave it out for a tool that only reads."),
  targets: z
    .record(name, z.union([kind, target]))
    .optional()
    .describe("Arguments that say who or what the call reaches, by kind."),
  data: z.array(name).optional().describe("Arguments that hold free content."),
  stored: z
    .union([z.array(name), z.record(name, dataClass)])
    .optional()
    .describe("Arguments that refer to stored data, with its class."),
  resources: z.record(name, kind).optional().describe("Arguments that a grant's resources limit, by kind."),
  bind: z
    .record(name, z.enum(["tenant", "principal"]))
    .optional()
    .describe("Arguments that must equal the session's tenant or principal."),
  require: oneOrMore(z.string()).optional().describe("CEL conditions on args, principal and tenant."),
  confirm: z.enum(["always", "tainted", "unknown"]).optional(),
  confirmIf: z.string().optional().describe("A CEL condition; the call asks unless it is false."),
  onConfirm: onConfirm.optional(),
  untargeted: dataClass.optional().describe("Allows a call with no target value, for data up to this class."),
  dictated: z.boolean().optional().describe("Data that only repeats the user's words is no free content."),
  links: z
    .enum(["known", "any"])
    .optional()
    .describe("Whether links in free content must be known. Default for message sinks: known."),
  limit: z
    .strictObject({ ...quota, principal: z.strictObject({ ...quota, per: durationSchema.optional() }).optional() })
    .optional(),
  writes: oneOrMore(name).optional().describe("Memories this tool writes; they keep the session's label."),
  returns: returns.optional(),
  schema: z.record(z.string(), z.unknown()).optional().describe("JSON Schema of the arguments."),
  maxBytes: count.optional().describe("The largest proposal, in bytes of JSON."),
  pin: z
    .string()
    .regex(/^[0-9a-f]{64}$/, "write the definition's SHA-256 digest in hex")
    .optional(),
  credential: name.optional().describe("The credential this tool receives after the decision."),
  runBy: z
    .literal("provider")
    .optional()
    .describe("Accepts a tool that the model's provider runs, out of the guard's sight."),
});

export const policySchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  user: z.enum(["trusted", "untrusted"]).describe("untrusted for a public bot."),
  allow: z
    .record(kind, z.array(z.string("write text; put a number in quotes, so that it keeps its digits")))
    .optional()
    .describe("Receivers and resources the organisation knows, by kind."),
  kinds: z
    .record(
      kind,
      z.strictObject({
        named: z
          .enum(["identifier", "quoted", "called", "never"])
          .optional()
          .describe("What in the user's words names a value of this kind."),
        pattern: z
          .string()
          .optional()
          .describe("An RE2 expression; its matches (or first group) in the user's words are named."),
      }),
    )
    .optional(),
  tools: z.record(name, tool.nullable()).nullish(),
  onConfirm: onConfirm.optional(),
  maxBytes: count.optional().describe("The largest proposal, in bytes of JSON. Default: 1 MiB."),
  sessions: z.strictObject({ idle: durationSchema.optional(), remember: durationSchema.optional() }).optional(),
  approvals: z.strictObject({ expires: durationSchema.optional() }).optional(),
  credentials: z
    .record(
      name,
      z.strictObject({
        destinations: z.array(z.string()).optional().describe("Origins that the guarded fetch may send it to."),
        header: name.optional(),
        prefix: z.string().optional(),
      }),
    )
    .optional(),
  egress: z
    .strictObject({
      hosts: z.array(name).optional().describe("Hosts that tools may reach besides allowed and known URLs."),
      private: z.array(name).optional().describe("Private addresses or CIDR ranges that may be dialled."),
      maxBytes: count.optional(),
      timeout: durationSchema.optional(),
      redirects: count.optional(),
    })
    .optional(),
  screen: z
    .strictObject({
      onFlag: z.enum(["record", "confirm"]).optional().describe("confirm: after a flag, every sink asks."),
      patterns: z.array(namedPattern).optional(),
      maxLength: count.optional(),
    })
    .optional(),
  frame: z.boolean().optional().describe("Wraps untrusted results in delimiters that they cannot close."),
  output: z
    .strictObject({
      maxLength: count.optional(),
      schema: z.record(z.string(), z.unknown()).optional(),
      forbid: z.array(namedPattern).optional(),
      personal: z
        .array(z.enum(["email", "national-id", "card", "iban"]))
        .optional()
        .describe("The personal data to redact."),
    })
    .optional(),
});

/** A policy as written in YAML, JSON or code. */
export type PolicyInput = z.input<typeof policySchema>;
export type ToolRuleInput = z.input<typeof tool>;
