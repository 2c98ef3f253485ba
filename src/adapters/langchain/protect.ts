import { AIMessage } from "@langchain/core/messages";
import type { Runnable } from "@langchain/core/runnables";
import { type AgentMiddleware, createMiddleware } from "langchain";
import type { Session } from "../../guard/api.js";
import { Protection, type ProtectOptions } from "../shared/protection.js";
import { checkStructured } from "./check-structured.js";
import { type AnyTool, describeTool, isClientTool, nameOf } from "./describe-tool.js";
import { guardToolCall } from "./guard-tool-call.js";
import { GuardedChatModel } from "./guarded-chat-model.js";
import { onlyWhenGuarded } from "./only-when-guarded.js";
import { readMessages } from "./read-messages.js";

// biome-ignore lint/suspicious/noExplicitAny: LangChain's own bound for middleware of any state and context.
type AnyMiddleware = AgentMiddleware<any, any, any, any>;

export interface ProtectSettings<Tools, Middleware> extends ProtectOptions {
  readonly tools?: Tools;
  /** Your own middleware. Pass it here: the guard must come after it, to see calls as it leaves them. */
  readonly middleware?: Middleware;
}

export interface Protected<Tools extends readonly unknown[], Middleware extends readonly unknown[]> {
  readonly tools: [...Tools];
  readonly middleware: readonly [...Middleware, AgentMiddleware<undefined, undefined, unknown, readonly []>];
}

/** Settings to spread into `createAgent`. They put the session between the model and its tools, and the user. */
export function protect<
  const Tools extends readonly AnyTool[] = readonly [],
  const Middleware extends readonly AnyMiddleware[] = readonly [],
>(session: Session, settings: ProtectSettings<Tools, Middleware> = {}): Protected<Tools, Middleware> {
  const protection = new Protection(session, settings);
  const { tools = [], middleware = [] } = settings;
  for (const tool of tools) if (!isClientTool(tool)) protection.acceptUnseen(nameOf(tool));
  const guarded = tools.map((tool) => (isClientTool(tool) ? onlyWhenGuarded(session, tool) : tool));
  return { tools: guarded, middleware: [...middleware, guardMiddleware(protection)] } as Protected<Tools, Middleware>;
}

function guardMiddleware(protection: Protection): AgentMiddleware {
  let hasOffered = false;
  return createMiddleware({
    name: "Esclusa",

    // Only here is a human message the user's: later, tools and other middleware write them too.
    async beforeAgent({ messages }) {
      await protection.start(readMessages(messages));
    },

    async wrapModelCall(request, handler) {
      await protection.history.resume();
      await protection.history.read(readMessages(request.messages));
      const unseen = request.tools.filter((tool) => !isClientTool(tool)).map(nameOf);
      const offered = await protection.offer(request.tools.map(describeTool), unseen);
      hasOffered = true;

      const response = await handler({
        ...request,
        tools: request.tools.filter((tool) => offered.has(nameOf(tool))),
        model: new GuardedChatModel(protection, await resolveModel(request.model)),
      });
      return AIMessage.isInstance(response) ? response : checkStructured(protection, response);
    },

    async wrapToolCall(request, handler) {
      // A graph that resumes in a new process calls the tool before any request to the model.
      await protection.history.resume();
      if (!hasOffered && request.tool) await protection.offer([describeTool(request.tool)]);
      return guardToolCall(protection, request, handler);
    },
  });
}

/** A model given by name knows what it supports only once it is built. */
async function resolveModel(model: object): Promise<Runnable> {
  const named = model as { _getModelInstance?: () => Promise<Runnable> };
  return (await named._getModelInstance?.()) ?? (model as Runnable);
}
