import { isRecord } from "../../core/json.js";
import { editItems, keepTools, resultEditor } from "../edit-request.js";
import type { ModelRequest, RequestEdits } from "../format.js";
import { asksForJson } from "../read-content.js";
import { readTool, readTools, type WireTool } from "../read-tools.js";
import { eachAt, type Fields, objectsAt, textAt } from "../shape.js";
import { isNotice, restoreNotices } from "./notice.js";
import { readResponsesInput } from "./read-input.js";

export function readRequest(body: Fields): ModelRequest {
  const items = typeof body.input === "string" ? [] : objectsAt(body.input, "input");
  const isReference = (item: Fields): boolean => item.type === "item_reference" || (!item.type && !item.role);
  const tools: WireTool[] = [];
  for (const group of eachAt(body.tools, "tools", toolsOf)) for (const tool of group) tools.push(tool);
  const conversation = isRecord(body.conversation) ? body.conversation.id : body.conversation;
  const stored = body.previous_response_id ?? conversation;
  const continues = stored ? textAt(stored, "previous_response_id") : undefined;
  const referred = items
    .filter((item) => isReference(item) && !isNotice(item))
    .map(({ id }) => textAt(id, "input[].id"));
  return {
    messages: readResponsesInput({
      instructions: body.instructions,
      input: items.length > 0 ? items.filter((item) => !isReference(item)) : body.input,
    }),
    tools: tools.filter((tool) => !tool.builtIn),
    providerTools: [
      ...tools.filter((tool) => tool.builtIn).map((tool) => tool.name),
      // Each of these can bring tools that the request does not list.
      ...(body.prompt ? ["prompt"] : []),
      ...(items.some((item) => item.type === "additional_tools") ? ["additional_tools"] : []),
    ],
    references: continues ? [continues, ...referred] : referred,
    continues,
    stream: body.stream === true,
    json: isRecord(body.text) && asksForJson(body.text.format),
    unsupported: body.background ? "background" : undefined,
  };
}

/** A tool in a namespace is named `namespace.tool`. */
function toolsOf(entry: Fields, path: string): WireTool[] {
  if (entry.type !== "namespace") return [readTool(entry, path)];
  return readTools(entry.tools).map((tool) => ({
    ...tool,
    name: `${textAt(entry.name, `${path}.name`)}.${tool.name}`,
  }));
}

export function editRequest(body: Fields, { offered, results, owed }: RequestEdits): boolean {
  const editResult = resultEditor("output", results);
  const editInput = (item: Fields): Fields =>
    item.type === "function_call_output" || item.type === "custom_tool_call_output" ? editResult(item) : item;
  // A result's place is among the client's own, so this comes before those that are owed are added.
  const resultsChange = results.size > 0 && editItems(body, "input", editInput);
  const items =
    typeof body.input === "string" ? [{ role: "user", content: body.input }] : objectsAt(body.input, "input");
  const inputChanges = owed.length > 0 || items.some(isNotice);
  if (inputChanges) body.input = [...owed, ...restoreNotices(items)];
  return [resultsChange, inputChanges, editTools(body, offered)].includes(true);
}

function editTools(body: Fields, offered: ReadonlySet<string>): boolean {
  const kept = new Set(offered);
  const changed = editItems(body, "tools", (entry) => {
    if (entry.type !== "namespace") return entry;
    const inside = readTools(entry.tools).filter(({ name }) => offered.has(`${entry.name}.${name}`));
    if (inside.length > 0) kept.add(String(entry.name));
    const narrowed = { ...entry };
    return keepTools(narrowed, "tools", new Set(inside.map(({ name }) => name)), []) ? narrowed : entry;
  });
  return keepTools(body, "tools", kept, ["tool_choice"]) || changed;
}
