import { fromHarness, protect } from "esclusa/langchain";
import { createAgent } from "langchain";

export default async function answer(input) {
  const { model, tools } = fromHarness(input);
  const session = await input.guard.session(input.chat);
  const agent = createAgent({ model, ...protect(session, { tools }) });
  const { messages } = await agent.invoke({ messages: [input.prompt] }, { recursionLimit: 100 });
  return messages.at(-1)?.text;
}
