import type { Attributes, Span } from "@opentelemetry/api";
import type { Call } from "../call.js";
import { Outdated } from "../control/editions.js";
import type { Decision } from "../decision.js";
import type { Identity } from "../session/session-record.js";
import { callCounter, providers, SCOPE } from "./providers.js";

type Method = "call" | "admit" | "preview";

interface Decided {
  readonly status: string;
  readonly decision: Decision;
}

const STATUS_ERROR = 2;

/** Only what the policy or the guard wrote. An unlisted tool's name is the model's text, and may hold data. */
function attributesOf(method: Method, { rule }: Call, outcome: Decided | undefined): Attributes {
  const { status = "failed", decision } = outcome ?? {};
  const ran = status !== "refused" && status !== "pending";
  return {
    "esclusa.method": method,
    "esclusa.tool": rule?.name ?? "(unlisted)",
    "esclusa.sink": rule?.sink ?? "none",
    "esclusa.status": status,
    "esclusa.decision": decision?.kind ?? "none",
    "esclusa.reason": decision?.reason ?? "none",
    "esclusa.layer": decision?.layer ?? "none",
    "esclusa.shadow": ran && decision !== undefined && decision.kind !== "allow",
  };
}

/** A faulty exporter must not cost the outcome of a call that has run. */
function quietly(work: () => void): void {
  try {
    work();
  } catch {}
}

/** Runs `work` in a span and counts its decision, if the host has set up OpenTelemetry. */
export function traceCall<Outcome extends Decided>(
  method: Method,
  { tenant, id }: Identity,
  call: Call,
  work: () => Promise<Outcome>,
): Promise<Outcome> {
  const { trace, metrics } = providers() ?? {};
  if (!trace && !metrics) return work();

  async function observed(span?: Span): Promise<Outcome> {
    let outcome: Outcome | undefined;
    // The release changed and nothing was decided. The call follows at once, under the new one.
    let outdated = false;
    try {
      outcome = await work();
      return outcome;
    } catch (error) {
      outdated = error instanceof Outdated;
      throw error;
    } finally {
      const attributes = attributesOf(method, call, outcome);
      // A preview that passes is followed by the call itself, which is the one to count.
      const counted = method !== "preview" || outcome?.status !== "admitted";
      if (metrics && counted && !outdated) quietly(() => callCounter(metrics).add(1, attributes));
      quietly(() => {
        if (isFault(outcome) && !outdated) span?.setStatus({ code: STATUS_ERROR });
        span?.setAttributes({ ...(!outdated && attributes), "esclusa.tenant": tenant, "esclusa.session": id }).end();
      });
    }
  }

  // Whatever the tracer does, the work runs exactly once.
  let running: Promise<Outcome> | undefined;
  const once = (span?: Span): Promise<Outcome> => (running ??= observed(span));
  quietly(() => trace?.getTracer(SCOPE).startActiveSpan(`esclusa.${method}`, once));
  return once();
}

/** A refusal is the guard at work, not an error. */
function isFault(outcome: Decided | undefined): boolean {
  if (!outcome || outcome.status === "failed") return true;
  return outcome.decision.reason === "store_unavailable" || outcome.decision.reason === "check_failed";
}
