import { asText } from "../../core/json.js";
import type { Call, Message } from "../conversation.js";
import { readContent } from "../read-content.js";
import { eachAt, type Fields, objectAt, readOnce, textAt, WireError } from "../shape.js";

/** Reads the `messages` of OpenAI Chat Completions, one for one. Throws a `WireError`. */
export function readChatMessages(messages: unknown): Message[] {
  if (!Array.isArray(messages)) throw new WireError("messages", "a list");
  return eachAt(messages, "messages", readMessage);
}

const readMessage = readOnce((message: Fields, path: string): Message => {
  const { text, nonText } = readContent(message.content, `${path}.content`);
  switch (message.role) {
    case "system":
    case "developer":
      return { role: "system", text, nonText };
    case "user":
      return { role: "user", text, nonText };
    case "assistant":
      return { role: "assistant", text, nonText, calls: readChatCalls(message, path) };
    case "tool":
      return {
        role: "tool",
        text,
        nonText,
        callId: textAt(message.tool_call_id, `${path}.tool_call_id`),
        isError: false,
      };
    case "function":
      return { role: "tool", text, nonText, callId: legacyId(textAt(message.name, `${path}.name`)), isError: false };
    default:
      throw new WireError(`${path}.role`, "system, developer, user, assistant or tool");
  }
});

/** The `tool_calls` of an assistant message in order, then its legacy `function_call`. */
export function readChatCalls(message: Fields, path: string): Call[] {
  const calls = eachAt(message.tool_calls, `${path}.tool_calls`, readToolCall);
  if (message.function_call) {
    const call = readFunction(message.function_call, `${path}.function_call`);
    calls.push({ id: legacyId(call.tool), ...call });
  }
  return calls;
}

function readToolCall(call: Fields, path: string): Call {
  const id = textAt(call.id, `${path}.id`);
  if (call.type !== "custom") return { id, ...readFunction(call.function, `${path}.function`) };
  const { name, input } = objectAt(call.custom, `${path}.custom`);
  return { id, tool: textAt(name, `${path}.custom.name`), args: JSON.stringify({ input }) };
}

function readFunction(value: unknown, path: string): Omit<Call, "id"> {
  const fields = objectAt(value, path);
  // Compatible servers and loggers write the arguments as an object, or as "" when there are none.
  return { tool: textAt(fields.name, `${path}.name`), args: asText(fields.arguments || {}) };
}

/** A legacy call has no id: its result names the function. */
function legacyId(name: string): string {
  return `function:${name}`;
}
