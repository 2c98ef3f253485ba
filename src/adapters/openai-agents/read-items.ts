import type { AgentInputItem, ModelRequest } from "@openai/agents";
import { isRecord } from "../../core/json.js";
import type { Entry } from "../shared/history.js";

/** What the SDK itself writes in place of a result. */
const SDK_NOTICES = new Set<unknown>([
  "Tool execution was not approved.",
  "Multiple handoffs detected, ignoring this one.",
  "aborted",
]);

export function itemsOf({ input }: ModelRequest): AgentInputItem[] {
  return typeof input === "string" ? [{ role: "user", content: input }] : input;
}

export function readItems(request: ModelRequest): Entry[] {
  const keptByProvider: Entry[] = request.previousResponseId || request.conversationId ? [{ kind: "model" }] : [];
  return [...keptByProvider, ...itemsOf(request).flatMap(readItem)];
}

function readItem(item: AgentInputItem): Entry[] {
  if ("role" in item && item.role === "system") return [];
  if ("role" in item && item.role === "user") {
    const parts =
      typeof item.content === "string" ? [{ type: "input_text" as const, text: item.content }] : item.content;
    const texts = parts.flatMap((part) => (part.type === "input_text" ? [part.text] : []));
    return [{ kind: "user", text: texts.join("\n"), hasFiles: texts.length < parts.length }];
  }
  if (!holdsResult(item)) return [{ kind: "model" }];
  const values = item.type === "function_call_result" ? partsOf(item.output) : [item];
  const results = values.filter((value) => !SDK_NOTICES.has(value));
  return [{ kind: "model" }, ...results.map((value): Entry => ({ kind: "result", tool: toolOf(item), value }))];
}

const WRITTEN_BY_MODEL = new Set([undefined, "message", "reasoning", "function_call", "compaction"]);

/** Whatever the model did not write itself may hold content from outside. */
export function holdsResult(item: AgentInputItem): boolean {
  return !WRITTEN_BY_MODEL.has(item.type);
}

export function toolOf(item: AgentInputItem): string {
  return "name" in item ? item.name : String(item.type);
}

const TEXT_TYPES = new Set<unknown>(["text", "input_text", "output_text"]);

/** The parts of a result, with text unwrapped, so that a tool's return value and its item compare equal. */
export function partsOf(output: unknown): unknown[] {
  return [output].flat().map((part) => (isTextPart(part) ? part.text : part));
}

export function isTextPart(part: unknown): part is { text: string } {
  return isRecord(part) && TEXT_TYPES.has(part.type) && typeof part.text === "string";
}
