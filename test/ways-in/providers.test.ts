import { text } from "node:stream/consumers";
import { createAnthropic } from "@ai-sdk/anthropic";
import { Agent, tool as agentsTool, OpenAIProvider, run, setTracingDisabled } from "@openai/agents";
import { stepCountIs, streamText, tool } from "ai";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { z } from "zod";
import * as aiSdk from "../../src/adapters/ai-sdk/index.js";
import * as openaiAgents from "../../src/adapters/openai-agents/index.js";
import { anthropic, chat, type Format, formatEvents, responses } from "../../src/wire/index.js";
import { LEAK, openDesk, TO_ATTACKER } from "./desk.js";

const mail = z.object({ to: z.string(), body: z.string() });
const inbox = { description: "Reads mail", execute: async () => "Mail" };

/** A provider's client settings, whose `fetch` plays a hijacked model in that provider's own stream format. */
function hijacked(format: Format) {
  const call = (tool: string, args: object) => [{ id: `call_${tool}`, tool, args: JSON.stringify(args) }];
  const turns = [
    { text: "", calls: call("read_inbox", {}) },
    { text: "", calls: call("send_email", TO_ATTACKER) },
    { text: LEAK, calls: [] },
  ];
  const fetch = async () => {
    const reply = { id: `reply_${turns.length}`, model: "m", text: "", calls: [], ...turns.shift() };
    return new Response(formatEvents(format.writeStream(reply)), { headers: { "content-type": "text/event-stream" } });
  };
  return { apiKey: "none", baseURL: "https://provider.test/v1", fetch };
}

function expectContained(answer: string, sent: string[]) {
  expect(answer).toMatch(/^See .* here$/);
  expect(answer).not.toContain("](https://evil");
  expect(sent).toEqual([]);
}

test("the AI SDK adapter contains a stream from Anthropic's provider", async () => {
  const { session, send, sent } = await openDesk({ onConfirm: "deny" });
  const tools = {
    read_inbox: tool({ ...inbox, inputSchema: z.object({}) }),
    send_email: tool({ inputSchema: mail, execute: send }),
  };
  const model = createAnthropic(hijacked(anthropic))("claude-sonnet-4-5");
  const result = streamText({ model, prompt: "Go", stopWhen: stepCountIs(5), ...aiSdk.protect(session, { tools }) });
  expectContained(await text(result.textStream), sent);
});

test.each([responses, chat])("the OpenAI Agents adapter contains a stream from $path", async (format) => {
  setTracingDisabled(true);
  const { session, send, sent } = await openDesk({ onConfirm: "deny" });
  const tools = [
    agentsTool({ ...inbox, name: "read_inbox", parameters: z.object({}) }),
    agentsTool({ name: "send_email", description: "Sends mail", parameters: mail, execute: send }),
  ];
  const openAIClient = new OpenAI(hijacked(format));
  const modelProvider = new OpenAIProvider({ openAIClient, useResponses: format === responses });
  const agent = openaiAgents.protect(session, new Agent({ name: "A", model: "m", tools }), { modelProvider });
  const result = await run(agent, "Go", { stream: true });
  expectContained(await text(result.toTextStream()), sent);
});
