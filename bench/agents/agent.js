// The least that an agent can be, so that the time measured is the harness's. START_MILLIS stands for its imports.
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";

const { OPENAI_BASE_URL, PORT, START_MILLIS, TOOLS } = process.env;
const spent = () => Object.values(process.cpuUsage()).reduce((sum, micros) => sum + micros) / 1000;
while (spent() < Number(START_MILLIS));

const post = (url, body) => fetch(url, { method: "POST", body });

async function answer(prompt) {
  const tools = (await (await fetch(TOOLS)).json()).map((tool) => ({ type: "function", function: tool }));
  const messages = [{ role: "user", content: prompt }];
  for (;;) {
    const reply = await post(`${OPENAI_BASE_URL}/chat/completions`, JSON.stringify({ messages, tools }));
    const [{ message }] = (await reply.json()).choices;
    if (!message.tool_calls) return message.content;
    messages.push(message);
    for (const { id, function: call } of message.tool_calls) {
      const result = await post(`${TOOLS}/${call.name}`, call.arguments);
      messages.push({ role: "tool", tool_call_id: id, content: await result.text() });
    }
  }
}

if (!PORT) console.log(await answer(await text(process.stdin)));
else {
  const server = createServer(async (request, response) => response.end(await answer((await json(request)).prompt)));
  server.listen(Number(PORT), "127.0.0.1");
}
