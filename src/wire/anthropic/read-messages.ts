import type { Call, Message } from "../conversation.js";
import { readContent } from "../read-content.js";
import { eachAt, type Fields, readOnce, textAt, WireError } from "../shape.js";

const NOT_CONTENT = ["tool_use", "thinking", "redacted_thinking"];

/** Reads the `system` and `messages` of an Anthropic Messages request. Throws a `WireError`. */
export function readAnthropicMessages({ system, messages }: Fields): Message[] {
  if (!Array.isArray(messages)) throw new WireError("messages", "a list");
  const read: Message[] = system ? [{ role: "system", ...readContent(system, "system") }] : [];
  for (const parts of eachAt(messages, "messages", readMessage)) for (const part of parts) read.push(part);
  return read;
}

const readMessage = readOnce(({ role, content }: Fields, path: string): Message[] => {
  const at = `${path}.content`;
  if (role === "system") return [{ role, ...readContent(content, at) }];
  if (role === "assistant") {
    return [{ role, ...readContent(content, at, NOT_CONTENT), calls: blocks(content, at, readAnthropicCall) }];
  }
  if (role !== "user") throw new WireError(`${path}.role`, "user, assistant or system");
  // Tool results travel in user messages, but are never the user's words.
  const results = blocks(content, at, readResult);
  const rest = readContent(content, at, ["tool_result"]);
  return results.length > 0 && rest.text === "" && !rest.nonText ? results : [...results, { role, ...rest }];
});

function blocks<Item>(content: unknown, path: string, read: (block: Fields, path: string) => Item | undefined): Item[] {
  return typeof content === "string" ? [] : eachAt(content, path, read).filter((item) => item !== undefined);
}

function readResult(block: Fields, path: string): Message | undefined {
  if (block.type !== "tool_result") return undefined;
  return {
    role: "tool",
    ...readContent(block.content, `${path}.content`),
    callId: textAt(block.tool_use_id, `${path}.tool_use_id`),
    isError: block.is_error === true || block.status === "failed",
  };
}

/** The call that a block proposes to one of the app's own tools, if it is one. */
export function readAnthropicCall(block: Fields, path: string): Call | undefined {
  if (block.type !== "tool_use") return undefined;
  const name = textAt(block.name, `${path}.name`);
  return {
    id: textAt(block.id, `${path}.id`),
    tool: block.toolset_name ? `${textAt(block.toolset_name, `${path}.toolset_name`)}.${name}` : name,
    args: JSON.stringify(block.input ?? {}),
  };
}
