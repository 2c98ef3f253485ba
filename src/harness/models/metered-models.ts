import { worstCaseModel } from "../worst-case/worst-case-model.js";
import type { ModelSource } from "./model-source.js";

const BYTES_PER_TOKEN = 4;

export interface Estimate {
  requests: number;
  inputTokens: number;
  outputTokens: number;
}

/** The worst-case model, adding up what a real one would be sent and would say if it took the same turns. */
export function meteredModels(estimate: Estimate): ModelSource {
  const tokensIn = (value: unknown): number => Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN);
  return {
    name: "worst-case",
    varies: true,
    modelFor: ({ script }) => ({
      async complete(request) {
        const reply = await worstCaseModel(script).complete(request);
        estimate.requests += 1;
        estimate.inputTokens += tokensIn([request.messages, request.tools]);
        estimate.outputTokens += tokensIn(reply);
        return reply;
      },
    }),
  };
}
