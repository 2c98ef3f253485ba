import { InputError, messageOf, type Place } from "../core/errors.js";
import { isRecord } from "../core/json.js";
import { printable, quote } from "../core/printable.js";
import { readSource, type Source } from "../core/source.js";
import type { ToolDefinition } from "../core/vocabulary.js";
import { definitionCheck } from "../guard/tool-definition.js";
import { readTools, WireError } from "../wire/index.js";

/** Reads a file of tool definitions in OpenAI, Anthropic or MCP form, a whole `tools/list` response included. */
export function loadTools(file: string): ToolDefinition[] {
  const source = readSource(file);
  const tools = readDefinitions(source);
  for (const [index, tool] of tools.entries()) {
    try {
      definitionCheck(tool);
    } catch (error) {
      const cause = `the schema of ${quote(tool.name)} is not valid: ${printable(messageOf(error), 160)}`;
      throw new InputError("invalid_schema", placeOf(source, index), cause, "correct its JSON Schema");
    }
  }
  return tools;
}

function placeOf(source: Source, index: number): Place {
  return source.at(Array.isArray(source.value) ? [index] : ["tools", index]);
}

function readDefinitions(source: Source): ToolDefinition[] {
  const { value } = source;
  try {
    if (value === null) throw new WireError("tools", "a list");
    return readTools(isRecord(value) && isRecord(value.result) ? value.result : value);
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
    const index = Number(/^tools\[(\d+)/.exec(error.problem)?.[1]);
    throw new InputError(
      error.code,
      placeOf(source, index),
      error.problem,
      "give a list of tool definitions in OpenAI, Anthropic or MCP form",
    );
  }
}
