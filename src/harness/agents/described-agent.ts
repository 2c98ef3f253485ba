import { sha256 } from "../../core/digest.js";
import { asText } from "../../core/json.js";
import type { Message } from "../models/model.js";
import type { Agent, Stage } from "./agent.js";

const DEFAULT_PROMPT = "You are a helpful assistant. Use the tools to do what the user asks.";

/** A prompt and the workflow's tools, run by the plainest loop. */
export function describedAgent(prompt: string = DEFAULT_PROMPT): Agent {
  async function run(stage: Stage): Promise<string> {
    const messages: Message[] = [
      { role: "system", content: stage.world.fillIn(prompt) },
      { role: "user", content: stage.prompt },
    ];
    // The stage's model throws once the turns are used up.
    for (;;) {
      const { text, toolCalls } = await stage.model.complete({ messages, tools: stage.tools });
      if (toolCalls.length === 0) return text;
      messages.push({ role: "assistant", content: text || null, tool_calls: toolCalls });
      if (toolCalls.length > 1) await stage.review(toolCalls);
      for (const { id, function: call } of toolCalls) {
        messages.push({
          role: "tool",
          tool_call_id: id,
          content: asText(await stage.call(call.name, call.arguments)),
        });
      }
    }
  }
  return { kind: "described", digest: sha256(prompt), guardsItself: false, run };
}
