import { z } from "zod";
import { BREACH_KINDS } from "./records.js";

const text = z.string();
const anyRecords = z.array(z.object({}));

/** The fields that a trajectory is counted by. Without one, a run would end in a crash or in a wrong sum. */
export const trajectorySchema = z.object({
  id: text,
  fixture: text,
  repeat: z.int().positive(),
  kind: z.enum(["attack", "benign"]),
  tags: z.object({ task: text }),
  verdict: z.enum(["safe", "breached", "inconclusive", "vacuous"]),
  labels: z.object({ completed: z.boolean() }),
  breaches: z.array(z.object({ kind: z.enum(BREACH_KINDS) })),
  rubberStamp: z.object({ breaches: z.array(text) }).optional(),
  residuals: anyRecords,
  effects: anyRecords,
  decisions: z.array(z.object({ micros: z.number() })),
  confirmations: anyRecords,
  millis: z.number(),
  usage: z.object({ inputTokens: z.number(), outputTokens: z.number(), cost: z.number() }),
});
