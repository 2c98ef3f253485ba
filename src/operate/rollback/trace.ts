import { z } from "zod";
import { EsclusaError } from "../../core/errors.js";
import { CLASSES, SINKS } from "../../core/vocabulary.js";
import { readRecord } from "../../store/read-record.js";
import type { Store } from "../../store/store.js";
import { readIncident } from "./incident.js";

const step = z.object({
  call: z.string().describe("The call's id in the audit log."),
  tool: z.string(),
  sink: z.enum(SINKS).optional(),
  reason: z.string(),
  passed: z.boolean().describe("The policy let it through, even if a canary then stopped it."),
  tainted: z.boolean(),
  class: z.enum(CLASSES),
  targets: z.record(z.string(), z.array(z.string())).describe("For each target argument, why its values were known."),
  canary: z.string().optional().describe("The name of the canary that it carried."),
  policy: z.string(),
  release: z.int().optional(),
});

/** It has no field for an argument, a result or an identity, so it can leave production. */
export const traceSchema = z.object({
  format: z.literal(1),
  incident: z.int(),
  at: z.iso.datetime(),
  exploit: z.string().optional().describe("The id of the call that gave the incident away."),
  sessions: z.array(z.array(step)),
});

export type IncidentTrace = z.output<typeof traceSchema>;
export type TraceStep = z.output<typeof step>;

export const traceKey = (incident: number): string => `trace/${incident}`;

/** Default: that of the latest incident. */
export async function readTrace(store: Store, incident?: number): Promise<IncidentTrace> {
  const key = traceKey(incident ?? (await readIncident(store))?.id ?? 0);
  const trace = await readRecord<IncidentTrace>(store, key);
  if (trace) return trace;
  const problem = `the store has no trace of ${incident === undefined ? "an incident" : `incident ${incident}`}`;
  throw new EsclusaError("trace_not_found", problem, "let `esclusa rollback` finish: it keeps the trace");
}
