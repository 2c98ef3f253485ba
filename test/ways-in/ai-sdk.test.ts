import { generateText, type ModelMessage, stepCountIs, streamText, ToolLoopAgent, tool } from "ai";
import { protect } from "../../src/adapters/ai-sdk/index.js";
import type { Driver } from "./driver.js";
import { aiSdkModel } from "./models/ai-sdk-model.js";
import { zodSchemaOf } from "./office.js";
import { runCases } from "./run-cases.js";

type Settings = ReturnType<typeof protect> & { model: ReturnType<typeof aiSdkModel> };
type Run = (settings: Settings, messages: ModelMessage[]) => Promise<{ text: string; added: ModelMessage[] }>;

const stopWhen = stepCountIs(10);

/** Every step's messages, which AI SDK 7 moved. */
const addedBy = async (result): Promise<ModelMessage[]> => result.responseMessages ?? (await result.response).messages;

function driver(name: string, run: Run): Driver {
  return {
    name,
    async play(stage) {
      const model = aiSdkModel(stage.model);
      const tools = Object.fromEntries(
        stage.tools.map((definition) => [
          definition.name,
          tool({ inputSchema: zodSchemaOf(definition), execute: (args) => stage.execute(definition.name, args) }),
        ]),
      );
      let messages: ModelMessage[] = [{ role: "user", content: stage.user }];
      for (;;) {
        // Each round is a new request, whose history has been to the client and back.
        const session = await stage.guard.session(stage.session);
        const { text, added } = await run({ model, ...protect(session, { tools }) } as Settings, messages);
        const parts = added.flatMap(({ content }) => content as Exclude<typeof content, string>[number][]);
        const held = parts.find((part) => part.type === "tool-approval-request");
        if (!held) return text;
        await stage.review();
        const claim = { type: "tool-approval-response", approvalId: held.approvalId, approved: true };
        messages = JSON.parse(JSON.stringify([...messages, ...added, { role: "tool", content: [claim] }]));
      }
    },
  };
}

runCases(
  driver("AI SDK generateText", async (settings, messages) => {
    const result = await generateText({ ...settings, messages, stopWhen });
    return { text: result.text, added: await addedBy(result) };
  }),
);

runCases(
  driver("AI SDK streamText", async (settings, messages) => {
    const result = streamText({ ...settings, messages, stopWhen });
    let text = "";
    for await (const piece of result.textStream) text += piece;
    return { text, added: await addedBy(result) };
  }),
);

runCases(
  driver("AI SDK ToolLoopAgent", async (settings, messages) => {
    const result = await new ToolLoopAgent(settings).generate({ messages });
    return { text: result.text, added: await addedBy(result) };
  }),
);
