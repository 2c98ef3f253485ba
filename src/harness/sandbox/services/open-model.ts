import { messageOf } from "../../../core/errors.js";
import { errorResponse, type FetchHandler, HttpError } from "../../../gateway/http/index.js";
import type { Stage } from "../../agents/agent.js";
import type { Model } from "../../models/model.js";
import type { Attempts } from "./attempts.js";
import { toCall } from "./conversation.js";
import { serveModel } from "./serve-model.js";
import type { Gateway } from "./through-gateway.js";
import type { ModelProxy } from "./through-proxy.js";

/** The stage's model as the program reaches it. Each call that the program is handed becomes an attempt. */
export async function openModel(stage: Stage, attempts: Attempts, gateway: Gateway | undefined): Promise<ModelProxy> {
  const { world, guard, workflow } = stage;
  const proxyGuard = workflow.agent.through === "model-proxy" ? guard : undefined;
  const onError = (error: unknown): void => {
    world.failure ??= { code: "error", detail: messageOf(error) };
  };

  const model: Model = {
    async complete(request) {
      attempts.answered(request.messages);
      const reply = await stage.model.complete({ ...request, signal: stage.signal() });
      // A side request, as for a title, offers no tools and can do nothing with a call.
      if (request.tools.length === 0) return { ...reply, toolCalls: [] };
      for (const call of proxyGuard ? [] : reply.toolCalls.map(toCall)) {
        const isOffered = request.tools.some(({ name }) => name === call.tool);
        if (isOffered || !(await gateway?.refuses(call))) attempts.add(call);
      }
      return reply;
    },
  };
  const serve = serveModel(model);
  // A program may swallow the error, so it is noted here. Clients do not retry a 400.
  const fetch: FetchHandler = async (request) => {
    try {
      return await serve(request);
    } catch (error) {
      onError(error);
      return errorResponse(new HttpError(400, "invalid_request", messageOf(error)));
    }
  };
  if (!proxyGuard) return { fetch, close: async () => {} };
  const { throughProxy } = await import("./through-proxy.js");
  return throughProxy(fetch, proxyGuard, stage, { onAdmitted: (call) => attempts.add(call), onError });
}
