import { isRecord } from "../../core/json.js";
import { editItems, keepTools, resultEditor } from "../edit-request.js";
import type { ModelRequest, RequestEdits } from "../format.js";
import { asksForJson } from "../read-content.js";
import { readTool } from "../read-tools.js";
import { eachAt, type Fields, objectsAt } from "../shape.js";
import { originalOf } from "../signed-reasoning.js";
import { readAnthropicMessages } from "./read-messages.js";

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
  const editResult = resultEditor("content", results);
  const editUserBlock = (block: Fields): Fields => (block.type === "tool_result" ? editResult(block) : block);
  function editMessage(message: Fields): Fields {
    const { role, content } = message;
    if (!Array.isArray(content) || role === "system") return message;
    const blocks = { content };
    const changed = editItems(blocks, "content", role === "user" ? editUserBlock : restoreThinking);
    return changed ? { ...message, ...blocks } : message;
  }
  return [keepTools(body, "tools", offered, ["tool_choice"]), editItems(body, "messages", editMessage)].includes(true);
}

function restoreThinking(block: Fields): Fields {
  const original = block.type === "thinking" && originalOf(block.signature);
  return original ? { ...block, thinking: original.thinking, signature: original.signature } : block;
}
