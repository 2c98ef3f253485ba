// CPU time that each adapter adds to a tool call, with a scripted model and the in-memory store.
// Run: npx jiti bench/adapters/overhead.ts
import { Agent, tool as agentsTool, run } from "@openai/agents";
import { generateText, stepCountIs, tool } from "ai";
import { createAgent, tool as langChainTool } from "langchain";
import { z } from "zod";
import * as aiSdk from "../../src/adapters/ai-sdk/index.js";
import * as langChain from "../../src/adapters/langchain/index.js";
import * as openaiAgents from "../../src/adapters/openai-agents/index.js";
import type { Session } from "../../src/guard/api.js";
import { createGuard } from "../../src/index.js";
import { aiSdkModel } from "../../test/ways-in/models/ai-sdk-model.js";
import { LangChainModel } from "../../test/ways-in/models/langchain-model.js";
import { openaiAgentsModel } from "../../test/ways-in/models/openai-agents-model.js";
import type { Script } from "../../test/ways-in/models/script.js";

type Runner = (script: Script, session: Session | undefined) => Promise<unknown>;

const MOST_STEPS = 1000;
const schema = z.object({ page: z.number() });
const read = async ({ page }: { page: number }): Promise<string> => `Page ${page}. ${"Some plain words. ".repeat(110)}`;
const aiTools = { read: tool({ inputSchema: schema, execute: read }) };
const agentsTools = [agentsTool({ name: "read", description: "", parameters: schema, execute: read })];
const langChainTools = [langChainTool(read, { name: "read", schema })];

const RUNNERS: Record<string, Runner> = {
  "AI SDK": (script, session) =>
    generateText({
      model: aiSdkModel(script),
      prompt: "Read",
      stopWhen: stepCountIs(MOST_STEPS),
      ...(session ? aiSdk.protect(session, { tools: aiTools }) : { tools: aiTools }),
    }),
  "OpenAI Agents": (script, session) => {
    const agent = new Agent({ name: "Reader", model: openaiAgentsModel(script), tools: agentsTools });
    return run(session ? openaiAgents.protect(session, agent) : agent, "Read", { maxTurns: MOST_STEPS });
  },
  LangChain: (script, session) => {
    const tools = langChainTools;
    const agent = createAgent({
      model: new LangChainModel(script),
      ...(session ? langChain.protect(session, { tools }) : { tools }),
    });
    return agent.invoke({ messages: [{ role: "user", content: "Read" }] }, { recursionLimit: MOST_STEPS });
  },
};

const guard = createGuard({ policy: { version: 1, user: "trusted", tools: { read: {} } } });

function reading(calls: number): Script {
  let page = 0;
  return () =>
    page++ < calls ? { call: { id: `c${page}`, tool: "read", input: `{"page":${page}}` } } : { text: "Done." };
}

/** The least of several runs, in milliseconds per call. */
async function measure(runner: Runner, calls: number, guarded: boolean): Promise<number> {
  let least = Infinity;
  for (let done = 0; done < 500; done += calls) {
    const before = process.cpuUsage();
    const session = guarded ? await guard.session({ id: crypto.randomUUID(), principal: "ana" }) : undefined;
    await runner(reading(calls), session);
    const { user, system } = process.cpuUsage(before);
    least = Math.min(least, (user + system) / 1000 / calls);
  }
  return Number(least.toFixed(2));
}

const rows = [];
for (const [framework, runner] of Object.entries(RUNNERS)) {
  for (const calls of [10, 100]) {
    const [bare, guarded] = [await measure(runner, calls, false), await measure(runner, calls, true)];
    rows.push({ framework, calls, "bare ms/call": bare, "guarded ms/call": guarded });
  }
}
console.table(rows);
