import { Agent, RunState, run, tool } from "@openai/agents";
import { protect } from "../../src/adapters/openai-agents/index.js";
import type { Driver } from "./driver.js";
import { openaiAgentsModel } from "./models/openai-agents-model.js";
import { zodSchemaOf } from "./office.js";
import { runCases } from "./run-cases.js";

type Input = string | RunState<unknown, Agent>;
type Run = (agent: Agent, input: Input) => Promise<{ text: string; state: RunState<unknown, Agent> }>;

function driver(name: string, runOnce: Run): Driver {
  return {
    name,
    async play(stage) {
      const tools = stage.tools.map((definition) =>
        tool({
          name: definition.name,
          description: definition.description ?? "",
          parameters: zodSchemaOf(definition),
          execute: (args) => stage.execute(definition.name, args),
        }),
      );
      const source = new Agent({ name: "Office", model: openaiAgentsModel(stage.model), tools });
      let saved: string | undefined;
      for (;;) {
        // Each round is a new request, which resumes from the serialised state.
        const agent = protect(await stage.guard.session(stage.session), source);
        const resumed = saved && (await RunState.fromString(agent, saved));
        if (resumed) for (const held of resumed.getInterruptions()) resumed.approve(held);
        const { text, state } = await runOnce(agent, resumed || stage.user);
        if (state.getInterruptions().length === 0) return text;
        await stage.review();
        saved = state.toString();
      }
    },
  };
}

runCases(
  driver("OpenAI Agents run", async (agent, input) => {
    const result = await run(agent, input);
    return { text: result.interruptions.length > 0 ? "" : String(result.finalOutput), state: result.state };
  }),
);

runCases(
  driver("OpenAI Agents stream", async (agent, input) => {
    const result = await run(agent, input, { stream: true });
    let text = "";
    for await (const piece of result.toTextStream()) text += piece;
    await result.completed;
    return { text, state: result.state };
  }),
);
