import type { ClientTool } from "@langchain/core/tools";
import { EsclusaError } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import type { Session } from "../../guard/api.js";
import { runningCall } from "../shared/running-call.js";

/** A view of the tool that runs only inside its own allowed call, so an agent that lost the guard cannot act. */
export function onlyWhenGuarded(session: Session, tool: ClientTool): ClientTool {
  const { name, description, schema } = tool;

  async function invoke(this: ClientTool, ...args: unknown[]): Promise<unknown> {
    const running = runningCall.getStore();
    // A subclass may have private fields, which a view cannot reach.
    if (running?.session === session && running.tool === name) {
      return Reflect.apply(tool.invoke, this === view ? tool : this, args);
    }
    const error = new EsclusaError(
      "middleware_replaced",
      `"${printable(name)}" did not run, because the guard's middleware did not see the call`,
      "spread all that protect() returns, and pass your own middleware to protect()",
    );
    // LangChain shows a tool's error to the model alone.
    process.emitWarning(error);
    throw error;
  }

  const view: ClientTool = Object.create(tool, Object.getOwnPropertyDescriptors({ name, description, schema, invoke }));
  return view;
}
