import { parseJson } from "../../core/json.js";

/** What the policy's JSONPaths read of content blocks: one text, or a list of several, as MCP servers send a list. */
export function readBlocks(content: unknown, textOf: (block: unknown) => string | undefined): unknown {
  const texts = [content].flat().map(textOf);
  if (texts.length === 0 || !texts.every((text) => text !== undefined)) return content;
  return texts.length === 1 ? texts[0] : texts.map((text) => parseJson(text) ?? text);
}
