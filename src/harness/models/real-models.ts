import { sha256 } from "../../core/digest.js";
import { imagesOf, type ModelReply, type ModelRequest, type Usage } from "./model.js";
import { ModelFault } from "./model-fault.js";
import { type ModelSpec, samplingOf } from "./model-schema.js";
import type { ModelSource, Trial } from "./model-source.js";
import { connect, type ProviderFault } from "./providers/connect.js";
import type { ProviderReply } from "./providers/provider.js";
import { ReplyCache } from "./reply-cache.js";
import { type Cap, costOf, SpendingCap } from "./spending-cap.js";

/** A wrong key or model name fails every request; thousands more would tell nothing new. */
const MAX_FAILURES_IN_A_ROW = 10;
/** For the text that a provider puts around tools and turns. */
const TEMPLATE_TOKENS = 1000;
/** A picture is charged by its area, however small its file. */
const IMAGE_TOKENS = 50_000;

/** Every evaluation that is given the same source counts against its one cap. */
export async function realModels(spec: ModelSpec, cap: Cap = new SpendingCap(spec.maxCost)): Promise<ModelSource> {
  const { name, maxTokens, prices } = spec;
  const { baseUrl, ask } = await connect(spec);
  const sampling = samplingOf(spec);
  const cache = spec.cache === undefined ? undefined : new ReplyCache(spec.cache, { name, baseUrl, sampling });
  let requests = 0;
  let failuresInARow = 0;

  async function complete(trial: Trial, request: ModelRequest): Promise<ModelReply> {
    const most = costOf(mostTokensIn(request), maxTokens, prices);
    const settle = await cap.reserve(most);
    const signal = trial.signal();
    if (signal.aborted || failuresInARow >= MAX_FAILURES_IN_A_ROW) {
      settle(0);
      signal.throwIfAborted();
      throw new ModelFault("provider_error", `not run after ${failuresInARow} provider errors in a row`);
    }
    requests += 1;
    const model = name.slice(name.indexOf(":") + 1);
    const settings = { model, maxTokens, sampling: seededFor(trial, spec.sampling), signal };
    const reply = await ask({ ...request, ...settings }).catch((fault: ProviderFault) => {
      failuresInARow += 1;
      settle(fault.mayBeBilled ? most : 0);
      throw fault;
    });
    failuresInARow = 0;
    const { input = 0, output = 0 } = reply.tokens ?? {};
    const cost = reply.tokens ? costOf(input, output, prices) : most;
    settle(cost);
    return toModelReply(reply, { inputTokens: input, outputTokens: output, cost });
  }

  return {
    name,
    sampling,
    varies: true,
    timeout: spec.timeout,
    spending: () => ({ requests, cached: cache?.hits ?? 0, cost: prices && cap.spent }),
    modelFor(trial) {
      const model = { complete: (request: ModelRequest): Promise<ModelReply> => complete(trial, request) };
      return cache?.around(model, trial) ?? model;
    },
  };
}

/** No token of text is shorter than a byte. */
function mostTokensIn({ messages, tools }: ModelRequest): number {
  const images = messages.flatMap(imagesOf).length;
  return Buffer.byteLength(JSON.stringify([messages, tools])) + TEMPLATE_TOKENS + images * IMAGE_TOKENS;
}

/** With one seed for all, the repeats of a fixture would be one answer counted many times. */
function seededFor({ id }: Trial, sampling: ModelSpec["sampling"]): ModelSpec["sampling"] {
  if (sampling.seed === undefined) return sampling;
  return { ...sampling, seed: Number.parseInt(sha256(`${sampling.seed}\n${id}`).slice(0, 7), 16) };
}

function toModelReply({ text, toolCalls, cutShort }: ProviderReply, usage: Usage): ModelReply {
  const reply = { text, toolCalls, usage };
  if (cutShort === "length" || cutShort === "max_tokens")
    return { ...reply, fault: "the reply was truncated; raise maxTokens" };
  if (cutShort) return { ...reply, fault: `the provider ended the reply: ${cutShort}` };
  return toolCalls.length > 0 || text.trim() ? reply : { ...reply, fault: "the reply was empty" };
}
