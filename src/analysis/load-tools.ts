import { InputError } from "../core/errors.js";
import { isRecord } from "../core/json.js";
import { readSource } from "../core/source.js";
import type { ToolDefinition } from "../core/vocabulary.js";
import { readTools, WireError } from "../wire/index.js";

/** Reads a file of tool definitions in OpenAI, Anthropic or MCP form, a whole `tools/list` response included. */
export function loadTools(file: string): ToolDefinition[] {
  const source = readSource(file);
  const { value } = source;
  try {
    if (value === null) throw new WireError("tools", "a list");
    return readTools(isRecord(value) && isRecord(value.result) ? value.result : value);
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
    const index = Number(/^tools\[(\d+)/.exec(error.problem)?.[1]);
    const at = source.at(Array.isArray(value) ? [index] : ["tools", index]);
    throw new InputError(
      error.code,
      at,
      error.problem,
      "give a list of tool definitions in OpenAI, Anthropic or MCP form",
    );
  }
}
