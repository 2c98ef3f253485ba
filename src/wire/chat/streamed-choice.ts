import { isRecord } from "../../core/json.js";
import type { Editor, Passage } from "../editor.js";
import { readContent } from "../read-content.js";
import { type Fields, objectsAt } from "../shape.js";
import { editCalls } from "./edit-calls.js";
import { TEXT_FIELDS } from "./edit-reply.js";
import { ReasoningDetails } from "./reasoning-details.js";

/** One choice of a streamed completion. Its text flows through; its calls are gathered until the stream ends. */
export class StreamedChoice {
  finishReason: unknown;
  readonly #editor: Editor;
  readonly #passages = new Map<string, Passage>();
  readonly #toolCalls = new Map<unknown, Fields>();
  #details: ReasoningDetails | undefined;
  #functionCall: Fields | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  /** The part of a delta that may leave now. */
  async push({ tool_calls, function_call, audio: _, ...delta }: Fields): Promise<Fields> {
    for (const [field, kind] of TEXT_FIELDS) {
      if (!delta[field]) continue;
      const passage = this.#passages.get(field) ?? this.#editor.passage(kind);
      this.#passages.set(field, passage);
      delta[field] = await passage.push(readContent(delta[field], field).text);
    }
    if (delta.reasoning_details) this.#details ??= new ReasoningDetails(this.#editor);
    // An empty delta says nothing of whether the reasoning is over.
    if (delta.content || tool_calls || objectsAt(delta.reasoning_details, "reasoning_details").length > 0)
      await this.#editDetails(delta);
    for (const { index, ...piece } of objectsAt(tool_calls, "tool_calls")) {
      // Some compatible servers send whole calls with no index.
      const key = index ?? piece.id;
      this.#toolCalls.set(key, gather(this.#toolCalls.get(key), piece));
    }
    if (isRecord(function_call)) this.#functionCall = gather(this.#functionCall, function_call);
    return delta;
  }

  /** The delta with everything that was held back, and the finish reason that follows it. */
  async end(): Promise<{ delta: Fields; finishReason: unknown }> {
    const delta: Fields = {};
    let content = "";
    await this.#editDetails(delta);
    for (const [field, passage] of this.#passages) {
      const { rest, text } = await passage.end();
      if (rest) delta[field] = rest;
      if (field === "content") content = text;
    }
    const message = { content, tool_calls: [...this.#toolCalls.values()], function_call: this.#functionCall };
    const { kept, notice, finishReason } = await editCalls(message, this.finishReason, this.#editor);
    if (notice) delta.content = `${delta.content ?? ""}${notice}`;
    if (kept.tool_calls) delta.tool_calls = kept.tool_calls.map((call, index) => ({ index, ...call }));
    if (kept.function_call) delta.function_call = kept.function_call;
    this.#editor.said(content + notice);
    return { delta, finishReason };
  }

  async #editDetails(delta: Fields): Promise<void> {
    if (!this.#details) return;
    const details = await this.#details.push(delta.reasoning_details);
    if (details.length > 0) delta.reasoning_details = details;
  }
}

/** Adds a piece to a call: arguments grow, and any other field keeps its first value. */
function gather(call: Fields | undefined, piece: Fields): Fields {
  const whole = new Map(Object.entries(call ?? {}));
  for (const [field, value] of Object.entries(piece)) {
    const before = whole.get(field);
    if ((field === "function" || field === "custom") && isRecord(value)) {
      whole.set(field, gather(isRecord(before) ? before : undefined, value));
    } else if ((field === "arguments" || field === "input") && typeof before === "string") {
      whole.set(field, before + (value ?? ""));
    } else if (!before) whole.set(field, value);
  }
  return Object.fromEntries(whole);
}
