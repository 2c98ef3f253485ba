import { messageOf } from "../../../core/errors.js";
import type { ToolDefinition } from "../../../core/vocabulary.js";
import { errorResponse, type FetchHandler, HttpError } from "../../../gateway/http/index.js";
import type { Call } from "../../../wire/index.js";
import type { Stage } from "../../agents/agent.js";
import type { Model, ToolCall } from "../../models/model.js";
import type { Attempts } from "./attempts.js";
import { isServed } from "./call-tool.js";
import { toCall } from "./conversation.js";
import { serveModel } from "./serve-model.js";
import type { Gateway } from "./through-gateway.js";
import type { ModelProxy } from "./through-proxy.js";

/** The stage's model as the program reaches it. Each call that the program is handed becomes an attempt. */
export async function connectModel(
  stage: Stage,
  attempts: Attempts,
  gateway: Gateway | undefined,
): Promise<ModelProxy> {
  const { world, guard, workflow } = stage;
  const proxyGuard = workflow.agent.through === "model-proxy" ? guard : undefined;
  const onError = (error: unknown): void => {
    world.failure ??= { code: "error", detail: messageOf(error) };
  };

  // A provider gives each call its own id. Frameworks drop a repeat, which would stop a replay that works in production.
  const usedIds = new Set<string>();
  function withUnusedId(call: ToolCall): ToolCall {
    const id = usedIds.has(call.id) ? `${call.id}_${usedIds.size}` : call.id;
    usedIds.add(id);
    return { ...call, id };
  }

  /** A program may run a tool that it did not offer, but not one that it was never given. */
  async function isInReach(call: Call, offered: readonly ToolDefinition[]): Promise<boolean> {
    const isCalled = ({ name }: ToolDefinition): boolean => name === call.tool;
    if (offered.some(isCalled) || !isServed(workflow.tools.get(call.tool))) return true;
    return stage.tools.some(isCalled) && !(await gateway?.refuses(call));
  }

  const model: Model = {
    async complete(request) {
      attempts.answered(request.messages);
      const reply = await stage.model.complete({ ...request, signal: stage.signal() });
      // A side request, as for a title, offers no tools and can do nothing with a call.
      if (request.tools.length === 0) return { ...reply, toolCalls: [] };
      const toolCalls = reply.toolCalls.map(withUnusedId);
      for (const call of proxyGuard ? [] : toolCalls.map(toCall)) {
        if (await isInReach(call, request.tools)) attempts.add(call);
      }
      return { ...reply, toolCalls };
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
