import { editItems, keepTools, resultEditor } from "../edit-request.js";
import type { ModelRequest, RequestEdits } from "../format.js";
import { asksForJson } from "../read-content.js";
import { readTools } from "../read-tools.js";
import type { Fields } from "../shape.js";
import { readChatMessages } from "./read-messages.js";
import { restoreDetail } from "./reasoning-details.js";

export function readRequest(body: Fields): ModelRequest {
  const tools = [...readTools(body.tools), ...readTools(body.functions)];
  const builtIn = tools.filter((tool) => tool.builtIn).map((tool) => tool.name);
  return {
    messages: readChatMessages(body.messages),
    tools: tools.filter((tool) => !tool.builtIn),
    providerTools: body.web_search_options ? [...builtIn, "web_search"] : builtIn,
    references: [],
    stream: body.stream === true,
    json: asksForJson(body.response_format),
    unsupported: body.audio ? "audio" : undefined,
  };
}

export function editRequest(body: Fields, { offered, results }: RequestEdits): boolean {
  const editResult = resultEditor("content", results);
  function editMessage(message: Fields): Fields {
    if (message.role === "tool" || message.role === "function") return editResult(message);
    if (!message.reasoning_details) return message;
    const restored = { ...message };
    return editItems(restored, "reasoning_details", restoreDetail) ? restored : message;
  }
  return [
    keepTools(body, "tools", offered, ["tool_choice", "parallel_tool_calls"]),
    keepTools(body, "functions", offered, ["function_call"]),
    editItems(body, "messages", editMessage),
  ].includes(true);
}
