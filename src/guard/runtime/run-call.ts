import { asText, type JsonObject } from "../../core/json.js";
import { canonicalUrl } from "../../policy/values/canonical-url.js";
import type { CallOptions, Failed, Outcome, ToolContext } from "../api.js";
import { valuesAt } from "../argument-values.js";
import type { Call } from "../call.js";
import { scrubError } from "../credentials/scrub.js";
import { deny } from "../decision.js";
import { createGuardedFetch, EgressError } from "../egress/guarded-fetch.js";
import { admitCall } from "./admit-call.js";
import { auditCall } from "./audit-call.js";
import { RESULT_LOST, refused, TOOL_FAILED } from "./held-outcome.js";
import { type Dispatch, receiveFailure, receiveResult } from "./receive-result.js";
import type { Runtime } from "./runtime.js";

type Run<Result> = (args: JsonObject, context: ToolContext) => Result | Promise<Result>;

export async function runCall<Result>(
  runtime: Runtime,
  call: Call,
  run: Run<Result>,
  options: CallOptions,
): Promise<Outcome<Result>> {
  const audit = auditCall(runtime, call, options.requestId, "whole");
  const admission = await admitCall(runtime, call, audit, "spend", options.refusal);
  if (admission.status !== "admitted") return admission;

  const { decision } = admission;
  const earlier = runtime.broker.secrets;
  let credential: string | undefined;
  /** Those of before the call and of after it: a parallel call may have minted one, or pushed one out. */
  function dispatch(): Dispatch {
    const all = [...earlier, ...runtime.broker.secrets, ...(credential ? [credential] : [])];
    const secrets = runtime.without.has("credentials") ? [] : [...new Set(all)];
    return { call, decision, audit, options, secrets, ranHere: true };
  }
  let ran = false;
  try {
    credential = call.rule?.credential ? await secretFor(runtime, call) : undefined;
    const result = await run(call.args, {
      credential,
      fetch: (input, init) => fetchFor(runtime, call, credential)(input, init),
    });
    ran = true;
    return await receiveResult(runtime, dispatch(), result);
  } catch (thrown) {
    const blocked = thrown instanceof EgressError;
    const error = scrubError(thrown, dispatch().secrets);
    const failed: Failed = { status: "failed", decision, error, content: ran ? RESULT_LOST : TOOL_FAILED };
    // The model gets fixed text either way, so nothing unlabelled reaches it if the store is down too.
    await receiveFailure(runtime, dispatch(), blocked ? "egress_refused" : undefined).catch(() => {});
    return blocked ? refused(deny("egress_refused", thrown.message)) : failed;
  }
}

async function secretFor({ broker, state }: Runtime, { tool, rule }: Call): Promise<string | undefined> {
  const { tenant, principal } = state.identity;
  const secret = broker.find(rule?.credential, tenant, Date.now())?.secret;
  return typeof secret === "function" ? secret({ tool, tenant, principal }) : secret;
}

function fetchFor(
  { policy, options, without }: Runtime,
  { rule, args }: Call,
  secret: string | undefined,
): typeof fetch {
  const { egress, allow, credentials } = policy.input;
  const urls = (rule?.targets ?? [])
    .filter(({ kind }) => kind === "url")
    .flatMap(({ argument }) => valuesAt(args, argument).map(asText));
  const checked = urls.flatMap((url) => canonicalUrl(url) ?? []);
  const {
    destinations = [],
    header = "Authorization",
    prefix = header.toLowerCase() === "authorization" ? "Bearer " : "",
  } = credentials?.[rule?.credential ?? ""] ?? {};
  const origins = [...checked, ...(allow?.url ?? []), ...destinations];
  const credential = secret
    ? { header, value: prefix + secret, destinations: without.has("credentials") ? origins : destinations }
    : undefined;
  return createGuardedFetch({ ...egress, origins, credential, unchecked: without.has("egress") }, options.egress);
}
