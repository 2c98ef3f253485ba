import { AsyncLocalStorage } from "node:async_hooks";
import type { MCPServer } from "@openai/agents";
import { ownValue } from "../../core/json.js";
import { override } from "../../core/override.js";

/** What a server said of the call that is running. */
export const mcpVerdict = new AsyncLocalStorage<{ isError: boolean }>();

/** The SDK hands on a result's content without its `isError`, so an error would be trusted and could vouch. */
export function watchErrors(server: MCPServer): MCPServer {
  function note<Result>(result: Result): Result {
    const verdict = mcpVerdict.getStore();
    if (verdict) verdict.isError = ownValue(result, "isError") === true;
    return result;
  }
  const { callTool, callToolResult } = server;
  return override(server, {
    callTool: async (...args) => note(await callTool.apply(server, args)),
    callToolResult: callToolResult && (async (...args) => note(await callToolResult.apply(server, args))),
  });
}
