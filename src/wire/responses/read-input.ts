import type { Call, Message } from "../conversation.js";
import { readContent } from "../read-content.js";
import { eachAt, type Fields, readOnce, textAt, WireError } from "../shape.js";

/** Reads the `instructions` and `input` of an OpenAI Responses request. Throws a `WireError`. */
export function readResponsesInput({ instructions, input }: Fields): Message[] {
  const system: Message[] = instructions ? [{ role: "system", ...readContent(instructions, "instructions") }] : [];
  if (typeof input === "string") return [...system, { role: "user", text: input, nonText: false }];
  return [...system, ...eachAt(input, "input", readItem)];
}

const readItem = readOnce((item: Fields, path: string): Message => {
  switch (item.type ?? (item.role ? "message" : "item_reference")) {
    case "message":
      return readMessage(item, path);
    case "function_call_output":
    case "custom_tool_call_output": {
      const callId = textAt(item.call_id, `${path}.call_id`);
      return { role: "tool", ...readContent(item.output, `${path}.output`), callId, isError: false };
    }
    default: {
      const call = readResponsesCall(item, path);
      return { role: "assistant", text: "", nonText: !call && item.type !== "reasoning", calls: call ? [call] : [] };
    }
  }
});

function readMessage(item: Fields, path: string): Message {
  const body = readContent(item.content, `${path}.content`);
  if (item.role === "system" || item.role === "developer") return { role: "system", ...body };
  if (item.role === "user") return { role: "user", ...body };
  if (item.role === "assistant") return { role: "assistant", ...body, calls: [] };
  throw new WireError(`${path}.role`, "system, developer, user or assistant");
}

/** The call that an item proposes to one of the app's own tools, if it is one. */
export function readResponsesCall(item: Fields, path: string): Call | undefined {
  if (item.type !== "function_call" && item.type !== "custom_tool_call") return undefined;
  const name = textAt(item.name, `${path}.name`);
  return {
    id: textAt(item.call_id, `${path}.call_id`),
    tool: item.namespace ? `${textAt(item.namespace, `${path}.namespace`)}.${name}` : name,
    args:
      item.type === "function_call"
        ? textAt(item.arguments || "{}", `${path}.arguments`)
        : JSON.stringify({ input: item.input }),
  };
}
