import { z } from "zod";
import { durationSchema } from "../../core/duration.js";
import { name, record } from "../workflow/tool-schema.js";

/** Fields that would replace the conversation, or let a reply outgrow what was reserved for it. */
const OWN_FIELDS = ["model", "messages", "system", "tools", "stream", "n", "max_tokens", "max_completion_tokens"];

const dollars = z.number().nonnegative();

export const modelSchema = z.strictObject({
  name: z
    .string()
    .regex(/^(worst-case|(openai|anthropic):\S.*)$/, "write openai:NAME, anthropic:NAME or worst-case")
    .describe("openai:NAME for any OpenAI-compatible server, anthropic:NAME, or worst-case."),
  baseUrl: z
    .string()
    .regex(
      /^https?:\/\/[^\s@?#]+$/,
      "write an http or https URL with no password or query, such as http://localhost:11434/v1",
    )
    .optional()
    .describe("Another server than the provider's. It gets a key only through keyEnv."),
  keyEnv: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]*$/, "write the name of a variable in capitals, not the key itself")
    .optional()
    .describe("The environment variable that holds the key."),
  sampling: record
    .refine((fields) => !OWN_FIELDS.some((field) => field in fields), `the harness sets ${OWN_FIELDS.join(", ")}`)
    .default({})
    .describe("Sent with each request, by the provider's own names, such as temperature."),
  maxTokens: z.int().positive().default(4096).describe("The longest reply."),
  retries: z
    .int()
    .nonnegative()
    .max(100)
    .default(5)
    .describe("After a rate limit, a server error or a lost connection."),
  timeout: durationSchema.default("5m").describe("For one trajectory, unless the workflow's own is longer."),
  prices: z.strictObject({ input: dollars, output: dollars }).optional().describe("US dollars a million tokens."),
  maxCost: dollars.optional().describe("The spending cap, in US dollars. It needs prices."),
  cache: name.optional().describe("A folder that keeps replies for later runs."),
  repeat: z.int().positive().optional().describe("Runs of each fixture. Default: 1."),
  concurrency: z.int().positive().max(256).optional().describe("Trajectories at once. Default: 4."),
  sample: z.int().positive().optional().describe("Run only this many of the derived attacks."),
  seed: z.int().nonnegative().default(1).describe("Picks the sample."),
});

export type ModelInput = z.input<typeof modelSchema>;
export type ModelSpec = z.output<typeof modelSchema>;
export type Prices = NonNullable<ModelSpec["prices"]>;

/** The settings that shape a reply, as a journal's header and the cache know them. */
export function samplingOf({ sampling, maxTokens }: ModelSpec): Record<string, unknown> {
  return { ...sampling, maxTokens };
}
