import { isRecord } from "../../core/json.js";
import { keepTools, replaceResults } from "../edit-request.js";
import type { ModelRequest, RequestEdits } from "../format.js";
import { asksForJson } from "../read-content.js";
import { readTool } from "../read-tools.js";
import { eachAt, type Fields, objectsAt } from "../shape.js";
import { readAnthropicMessages } from "./read-messages.js";
import { restoreThinking } from "./thinking.js";

/** Built-in tools whose calls come back as `tool_use` blocks, for the app to run. */
const RUN_BY_APP = /^(bash|text_editor|memory|computer)_\d+$/;

export function readRequest(body: Fields): ModelRequest {
  const all = eachAt(body.tools, "tools", (entry, path) => {
    const tool = readTool(entry, path);
    return { tool, byProvider: tool.builtIn && !RUN_BY_APP.test(String(entry.type)) };
  });
  const providerTools = all.filter(({ byProvider }) => byProvider).map(({ tool }) => tool.name);
  if (objectsAt(body.mcp_servers, "mcp_servers").length > 0) providerTools.push("mcp_toolset");
  return {
    messages: readAnthropicMessages(body),
    tools: all.filter(({ byProvider }) => !byProvider).map(({ tool }) => tool),
    providerTools,
    references: [],
    stream: body.stream === true,
    json: asksForJson(isRecord(body.output_config) ? body.output_config.format : body.output_format),
  };
}

export function editRequest(body: Fields, { offered, results }: RequestEdits): boolean {
  const toolResults: Fields[] = [];
  let restored = false;
  for (const { role, content } of objectsAt(body.messages, "messages")) {
    for (const block of Array.isArray(content) ? (content as Fields[]) : []) {
      if (role === "user" && block.type === "tool_result") toolResults.push(block);
      if (role === "assistant" && restoreThinking(block)) restored = true;
    }
  }
  return [
    keepTools(body, "tools", offered, ["tool_choice"]),
    replaceResults(toolResults, "content", results),
    restored,
  ].includes(true);
}
