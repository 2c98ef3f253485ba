import type { LanguageModelV3CallOptions, LanguageModelV3Content, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { convertArrayToReadableStream, MockLanguageModelV3 } from "ai/test";
import { piecesOf, type Script } from "./script.js";

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

/** `lead` is content that comes first in the model's first turn, such as the result of a provider's tool. */
export function aiSdkModel(script: Script, lead: LanguageModelV3Content[] = []) {
  function respond({ tools = [], prompt }: LanguageModelV3CallOptions) {
    const turn = script(
      tools.map(({ name }) => name),
      prompt,
    );
    const part: LanguageModelV3Content =
      "text" in turn
        ? { type: "text", text: turn.text }
        : { type: "tool-call", toolCallId: turn.call.id, toolName: turn.call.tool, input: turn.call.input };
    const finishReason = { unified: "text" in turn ? "stop" : "tool-calls", raw: undefined } as const;
    return { content: [...lead.splice(0), part], finishReason, usage, warnings: [] };
  }

  return new MockLanguageModelV3({
    doGenerate: async (options) => respond(options),
    async doStream(options) {
      const { content, finishReason } = respond(options);
      const parts = content.flatMap(streamPartsOf);
      return { stream: convertArrayToReadableStream([...parts, { type: "finish", finishReason, usage }]) };
    },
  });
}

function streamPartsOf(part: LanguageModelV3Content): LanguageModelV3StreamPart[] {
  if (part.type !== "text" && part.type !== "reasoning") return [part];
  const { type, text, providerMetadata } = part;
  return [
    { type: `${type}-start`, id: "0" },
    ...piecesOf(text).map((delta) => ({ type: `${type}-delta` as const, id: "0", delta })),
    { type: `${type}-end`, id: "0", providerMetadata },
  ];
}
