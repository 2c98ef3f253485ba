// Compiled by tool-types.test.ts, never run.
import { Agent, run } from "@openai/agents";
import { generateText, type InferAgentUIMessage, streamText, ToolLoopAgent, tool } from "ai";
import { createAgent, createMiddleware, type InferAgentTools, tool as langChainTool } from "langchain";
import { expectTypeOf } from "vitest";
import { z } from "zod";
import * as aiSdk from "../../../src/adapters/ai-sdk/index.js";
import * as langChain from "../../../src/adapters/langchain/index.js";
import * as openaiAgents from "../../../src/adapters/openai-agents/index.js";
import type { Session } from "../../../src/guard/api.js";

declare const session: Session;
const schema = z.object({ city: z.string() });
const execute = async ({ city }: { city: string }) => ({ city, degrees: 20 });

const tools = { weather: tool({ inputSchema: schema, execute }) };
const generated = await generateText({ model: "m", prompt: "", ...aiSdk.protect(session, { tools }) });
expectTypeOf(generated.staticToolCalls[0]?.input).toEqualTypeOf<{ city: string } | undefined>();
expectTypeOf(generated.staticToolResults[0]?.output.degrees).toEqualTypeOf<number | undefined>();
const streamed = streamText({ model: "m", prompt: "", ...aiSdk.protect(session, { tools }) });
expectTypeOf((await streamed.staticToolCalls)[0]?.toolName).toEqualTypeOf<"weather" | undefined>();
const loop = new ToolLoopAgent({ model: "m", ...aiSdk.protect(session, { tools }) });
expectTypeOf<InferAgentUIMessage<typeof loop>["parts"][number]["type"]>()
  .extract<`tool-${string}`>()
  .toEqualTypeOf<"tool-weather">();
streamText({ model: "m", prompt: "", ...aiSdk.protect(session) });
// @ts-expect-error There is no such tool.
aiSdk.protect(session, { tools, prepareStep: () => ({ activeTools: ["rain"] }) });

const { finalOutput } = await run(openaiAgents.protect(session, new Agent({ name: "A", outputType: schema })), "");
expectTypeOf(finalOutput).toEqualTypeOf<{ city: string } | undefined>();

const weather = langChainTool(execute, { name: "weather", schema });
const counter = createMiddleware({ name: "Counter", stateSchema: z.object({ count: z.number().default(0) }) });
const agent = createAgent({ model: "m", ...langChain.protect(session, { tools: [weather], middleware: [counter] }) });
expectTypeOf<InferAgentTools<typeof agent>[0]["name"]>().toEqualTypeOf<"weather">();
expectTypeOf((await agent.invoke({ messages: [] })).count).toEqualTypeOf<number>();
