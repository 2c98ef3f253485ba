import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, jsonSchema, stepCountIs, streamText, tool } from "ai";
import { expect, test } from "vitest";
import { call } from "../../src/gateway/proxy/testing/fake-provider.js";
import { startProxy, TOKEN } from "../../src/gateway/proxy/testing/start-proxy.js";
import { RESULTS, TOOLS } from "../ways-in/office.js";

const MODELS = {
  chat: (settings) => createOpenAI(settings).chat("fake"),
  responses: (settings) => createOpenAI(settings).responses("fake"),
  messages: (settings) => createAnthropic(settings)("fake"),
};
const cases = Object.keys(MODELS).flatMap((format) => [false, true].map((stream) => ({ format, stream })));

// A framework rewrites the history in its own way, with references in place of messages. It must still be recognised.
test.each(cases)("the AI SDK works through the proxy: $format, streamed: $stream", async ({ format, stream }) => {
  const { url, script, requests, label } = await startProxy();
  script.push(
    { text: "Looking.", calls: [call("search_contacts", { name: "Bo" }), call("delete_file", { path: "/a" })] },
    { calls: [call("send_email", { to: "bo@client.example", body: "Hi" })] },
  );
  const ran = [];
  const tools = TOOLS.map(({ name, parameters }) => {
    const execute = async () => ran.push(name) && (RESULTS[name] ?? "ok");
    return [name, tool({ inputSchema: jsonSchema(parameters), execute })];
  });
  const result = await (stream ? streamText : generateText)({
    model: MODELS[format]({ baseURL: `${url}/v1`, apiKey: TOKEN, headers: { "x-esclusa-session": "chat" } }),
    prompt: "Write to Bo",
    maxOutputTokens: 100,
    tools: Object.fromEntries(tools),
    stopWhen: stepCountIs(5),
  });

  expect((await result.text).trim()).toBe("Done.");
  expect(ran).toEqual(["search_contacts", "send_email"]);
  expect(JSON.stringify(requests)).not.toContain("msg_esclusa");
  // Only the email's own result, which the policy does not trust, has tainted it.
  expect(await label()).toMatchObject({ class: "internal" });
});
