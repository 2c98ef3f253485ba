import { type Model, type ModelRequest, type protocol, setTracingDisabled, Usage } from "@openai/agents";
import { piecesOf, type Script } from "./script.js";

// Otherwise the SDK sends traces to OpenAI.
setTracingDisabled(true);

export function openaiAgentsModel(script: Script): Model {
  function respond({ tools, handoffs, input }: ModelRequest): { text: string; output: protocol.OutputModelItem[] } {
    const turn = script([...tools.map(({ name }) => name), ...handoffs.map(({ toolName }) => toolName)], input);
    if ("call" in turn) {
      const { id, tool, input } = turn.call;
      return { text: "", output: [{ type: "function_call", callId: id, name: tool, arguments: input }] };
    }
    const content = [{ type: "output_text" as const, text: turn.text }];
    return { text: turn.text, output: [{ type: "message", role: "assistant", status: "completed", content }] };
  }

  return {
    getResponse: async (request) => ({ usage: new Usage(), output: respond(request).output }),
    async *getStreamedResponse(request) {
      const { text, output } = respond(request);
      yield { type: "response_started" };
      for (const delta of piecesOf(text)) {
        yield { type: "output_text_delta", delta };
        yield { type: "model", event: { type: "response.output_text.delta", delta } };
      }
      const usage = { inputTokens: 1, outputTokens: 1, totalTokens: 2 };
      yield { type: "response_done", response: { id: "response", usage, output } };
    },
  };
}
