import { stepCountIs, streamText } from "ai";
import { protect } from "esclusa/ai-sdk";

export default async function answer({ prompt, model, tools, guard, chat }) {
  const session = await guard.session(chat);
  return streamText({ model, prompt, stopWhen: stepCountIs(40), ...protect(session, { tools }) }).text;
}
