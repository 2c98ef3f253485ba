import { generateText, type LanguageModel, stepCountIs } from "ai";
import { createGuard, type Guard, loadPolicy, type SessionOptions } from "esclusa";
import { protect } from "esclusa/ai-sdk";
import { tools as helpdeskTools } from "@/tools";

const helpdeskGuard = createGuard({ policy: loadPolicy(new URL("../policy.yaml", import.meta.url)) }); // 1

interface Question {
  prompt: string;
  chat: SessionOptions;
  model: LanguageModel;
  tools?: typeof helpdeskTools;
  guard?: Guard;
}

export async function answer({
  prompt,
  chat,
  model,
  tools = helpdeskTools,
  guard = helpdeskGuard,
}: Question): Promise<string> {
  const session = await guard.session(chat); // 2
  const { text } = await generateText({
    model,
    system: "You are Acme's support assistant.",
    prompt,
    stopWhen: stepCountIs(12),
    ...protect(session, { tools }), // 3
  });
  return text;
}
