import { AsyncLocalStorage } from "node:async_hooks";
import { EsclusaError } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import type { Session, ToolContext } from "../../guard/api.js";

/** The allowed call whose code is running now. An agent that starts inside it is a sub-agent. */
export interface RunningCall {
  readonly session: Session;
  readonly tool: string;
  readonly args: JsonObject;
  readonly context: ToolContext;
  /** Sub-agents that have a session of their own. Their labels pass back when the call ends. */
  readonly children: Set<Session>;
}

export const runningCall = new AsyncLocalStorage<RunningCall>();

/** The credential and guarded fetch of the tool that is running. Call it inside a protected tool. */
export function toolContext(): ToolContext {
  const call = runningCall.getStore();
  if (call) return call.context;
  throw new EsclusaError(
    "no_tool_context",
    "toolContext() was called outside a protected tool",
    "call it inside the tool's own function, and pass that tool to protect()",
  );
}
