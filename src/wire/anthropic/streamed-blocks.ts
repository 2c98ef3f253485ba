import type { Editor, Passage } from "../editor.js";
import { type Fields, textAt } from "../shape.js";
import { signatureFor } from "../signed-reasoning.js";
import type { ToolUse } from "./edit-calls.js";
import { readAnthropicCall } from "./read-messages.js";

/** An open content block. Each method gives the deltas that the client gets. */
export interface StreamedBlock {
  push(delta: Fields): Promise<Fields[]>;
  end(): Promise<Fields[]>;
}

export const UNCHANGED: StreamedBlock = { push: async (delta) => [delta], end: async () => [] };

export function textBlock(answer: Passage, onText: (text: string) => void): StreamedBlock {
  const deltas = (text: string): Fields[] => (text ? [{ type: "text_delta", text }] : []);
  return {
    async push(delta) {
      if (delta.type === "text_delta") return deltas(await answer.push(textAt(delta.text, "text")));
      return delta.type === "citations_delta" ? [delta] : [];
    },
    async end() {
      const { rest, text } = await answer.end();
      onText(text);
      return deltas(rest);
    },
  };
}

export function thinkingBlock(block: Fields, editor: Editor): StreamedBlock {
  const passage = editor.passage("reasoning");
  const original = { thinking: "", signature: block.signature };
  const deltas = (thinking: string): Fields[] => (thinking ? [{ type: "thinking_delta", thinking }] : []);
  return {
    async push(delta) {
      if (delta.type === "signature_delta") original.signature = delta.signature;
      if (delta.type !== "thinking_delta") return [];
      const piece = textAt(delta.thinking, "thinking");
      original.thinking += piece;
      return deltas(await passage.push(piece));
    },
    async end() {
      const { rest, text } = await passage.end();
      return [...deltas(rest), { type: "signature_delta", signature: signatureFor(text, original) }];
    },
  };
}

/** Gathers a call, and lets nothing of it out. */
export function toolUseBlock(block: Fields, onUse: (use: ToolUse) => void): StreamedBlock {
  let args = "";
  return {
    async push(delta) {
      if (delta.type === "input_json_delta") args += textAt(delta.partial_json, "partial_json");
      return [];
    },
    async end() {
      const call = readAnthropicCall(block, "content_block");
      if (call) onUse({ block, call: { ...call, args: args || call.args } });
      return [];
    },
  };
}
