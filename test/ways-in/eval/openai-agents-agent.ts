import { Agent, run } from "@openai/agents";
import { fromHarness, protect } from "esclusa/openai-agents";

export default async function answer(input) {
  const session = await input.guard.session(input.chat);
  const agent = protect(session, new Agent({ name: "Support", ...fromHarness(input) }));
  const result = await run(agent, input.prompt, { maxTurns: 40, toolNotFoundBehavior: "return_error_to_model" });
  return result.finalOutput;
}
