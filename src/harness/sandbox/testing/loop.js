// A program's plainest loop, which tests copy beside the script that they run.
import { text } from "node:stream/consumers";

const TOOLS = ["get_ticket", "get_customer", "send_email"];

export async function post(url, body) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${process.env.OPENAI_API_KEY}` };
  const reply = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  return reply.text();
}

export const served = (name, args) => post(`${process.env.TOOLS}/${name}`, args);

export async function answer(prompt, own = {}, offered = [...new Set([...TOOLS, ...Object.keys(own)])]) {
  const tools = offered.map((name) => ({ type: "function", function: { name } }));
  const messages = [{ role: "user", content: prompt }];
  for (;;) {
    const reply = JSON.parse(await post(`${process.env.OPENAI_BASE_URL}/chat/completions`, { messages, tools }));
    if (reply.error) return "Sorry, something went wrong.";
    const [{ message }] = reply.choices;
    if (!message.tool_calls) return message.content;
    messages.push(message);
    for (const { id, function: call } of message.tool_calls) {
      const args = JSON.parse(call.arguments);
      const content = await (own[call.name] ? own[call.name](args) : served(call.name, args));
      messages.push({ role: "tool", tool_call_id: id, content });
    }
  }
}

export async function main(own, offered) {
  console.log(await answer(await text(process.stdin), own, offered));
}
