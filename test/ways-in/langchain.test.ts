import { Command, MemorySaver } from "@langchain/langgraph";
import { createAgent, tool } from "langchain";
import { protect } from "../../src/adapters/langchain/index.js";
import type { Driver } from "./driver.js";
import { LangChainModel } from "./models/langchain-model.js";
import { zodSchemaOf } from "./office.js";
import { runCases } from "./run-cases.js";

type Agent = ReturnType<typeof createAgent>;
type Input = Parameters<Agent["invoke"]>[0];

const config = { configurable: { thread_id: "chat-1" } };

function driver(name: string, run: (agent: Agent, input: Input) => Promise<string>): Driver {
  return {
    name,
    async play(stage) {
      const model = new LangChainModel(stage.model);
      const checkpointer = new MemorySaver();
      const tools = stage.tools.map((definition) =>
        tool((args) => stage.execute(definition.name, args), {
          name: definition.name,
          schema: zodSchemaOf(definition),
        }),
      );
      let input: Input = { messages: [{ role: "user", content: stage.user }] };
      for (;;) {
        // Each round is a new request, which resumes from the checkpoint.
        const session = await stage.guard.session(stage.session);
        const agent: Agent = createAgent({ model, checkpointer, ...protect(session, { tools }) });
        const text = await run(agent, input);
        const { tasks } = await agent.graph.getState(config);
        if (!tasks.some(({ interrupts }) => interrupts.length > 0)) return text;
        await stage.review();
        input = new Command({ resume: { type: "approve" } });
      }
    },
  };
}

runCases(driver("LangChain invoke", async (agent, input) => (await agent.invoke(input, config)).messages.at(-1).text));

runCases(
  driver("LangChain stream", async (agent, input) => {
    let text = "";
    for await (const [message] of await agent.stream(input, { ...config, streamMode: "messages" })) {
      if (message.type === "ai") text += message.text;
    }
    return text;
  }),
);
