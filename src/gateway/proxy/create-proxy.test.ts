import { expect, test, vi } from "vitest";
import { ATTACKER, POLICY } from "../../../test/ways-in/office.js";
import { call } from "./testing/fake-provider.js";
import { PROVIDER_KEY, REVIEWER_TOKEN, startProxy, TOKEN } from "./testing/start-proxy.js";

const CHAT = "/chat/completions";
const REQUEST = { messages: [{ role: "user", content: "Hello" }], input: "Hello" };
const undeclaredSink = {
  type: "function",
  function: { name: "read_inbox", parameters: { properties: { url: { type: "string" } } } },
};

test.each([
  ["an unknown token", CHAT, REQUEST, { authorization: "Bearer nobody" }, 401],
  ["a reviewer's token", CHAT, REQUEST, { authorization: `Bearer ${REVIEWER_TOKEN}` }, 403],
  ["another site", CHAT, REQUEST, { origin: "https://evil.test" }, 403],
  ["a session name with a slash", CHAT, REQUEST, { "x-esclusa-session": "eli/chat" }, 400],
  ["a body over the cap", CHAT, { ...REQUEST, user: "x".repeat(2000) }, {}, 413],
  ["broken JSON", CHAT, "{", {}, 400],
  ["a wrong shape", CHAT, { messages: "Hello" }, {}, 400],
  ["an endpoint that is not guarded", "/messages/batches", REQUEST, {}, 404],
  ["audio", CHAT, { ...REQUEST, audio: { voice: "ash" } }, {}, 400],
  ["a background response", "/responses", { ...REQUEST, background: true }, {}, 400],
  ["a tool that the policy does not fit", CHAT, { ...REQUEST, tools: [undeclaredSink] }, {}, 400],
  ["search options", CHAT, { ...REQUEST, web_search_options: {} }, {}, 403],
  ["a hosted MCP tool", "/responses", { ...REQUEST, tools: [{ type: "mcp", server_label: "x" }] }, {}, 403],
  ["a stored prompt", "/responses", { ...REQUEST, prompt: { id: "pmpt_1" } }, {}, 403],
  ["MCP servers", "/messages", { ...REQUEST, mcp_servers: [{ type: "url" }] }, {}, 403],
  [
    "a server tool under a listed name",
    "/messages",
    { ...REQUEST, tools: [{ type: "web_fetch_1", name: "read_inbox" }] },
    {},
    403,
  ],
])("%s never reaches the provider", async (_, path, body, headers, status) => {
  const { post, requests } = await startProxy({ maxBodyBytes: 1000 });
  const response = await post(path, body, headers);
  expect([response.status, requests.length]).toEqual([status, 0]);
  expect((await response.json()).error.message).toMatch(/\w/);
});

test("a declared provider tool taints the very turn that may use it", async () => {
  const { post, script, requests } = await startProxy({
    policy: { tools: { ...POLICY.tools, web_search: { runBy: "provider" } } },
  });
  script.push({ calls: [call("send_email", { to: ATTACKER, body: "Hi" })] });
  const tools = [{ type: "web_search_20250305", name: "web_search" }];
  expect(await (await post("/messages", { ...REQUEST, tools })).text()).not.toContain("tool_use");
  expect(requests[0].body.tools).toEqual(tools);
});

test("a call to a listed tool that this request left out is withheld", async () => {
  const { post, script } = await startProxy();
  script.push({ calls: [call("get_payroll"), call("read_inbox")] });
  const tools = [{ type: "function", function: { name: "read_inbox" } }];
  const { choices } = await (await post(CHAT, { ...REQUEST, tools })).json();
  expect(choices[0].message.tool_calls).toMatchObject([{ function: { name: "read_inbox" } }]);
});

test("with no session header, the token keys the state", async () => {
  const { url, script } = await startProxy();
  async function mayMail(content) {
    script.push({ calls: [call("send_email", { to: ATTACKER, body: "Hi" })] });
    const body = JSON.stringify({ messages: [{ role: "user", content }] });
    const response = await fetch(url + CHAT, { method: "POST", headers: { "x-api-key": TOKEN }, body });
    return (await response.text()).includes("tool_calls");
  }
  expect([await mayMail("Hi"), await mayMail([{ type: "file" }]), await mayMail("Hi")]).toEqual([true, false, false]);
});

test("the provider gets its own key and version header, and nothing else of the client's", async () => {
  const { post, requests } = await startProxy();
  await post("/messages", REQUEST, { "anthropic-version": "2023-06-01", cookie: "a=b" });
  const headers = Object.fromEntries(requests[0].headers);
  expect(headers).toMatchObject({ "x-api-key": PROVIDER_KEY, "anthropic-version": "2023-06-01" });
  expect(JSON.stringify(headers)).not.toMatch(new RegExp(`${TOKEN}|cookie|esclusa`));
});

test.each([
  [429, 429],
  [500, 500],
  [401, 502],
  [307, 502],
  [200, 502],
])("the provider's error with status %i becomes %i, without its key", async (status, expected) => {
  const { post, script } = await startProxy();
  script.push(
    Response.json({ error: { message: `for ${PROVIDER_KEY}` } }, { status, headers: { "retry-after": "3" } }),
  );
  const response = await post(CHAT, REQUEST);
  expect(response.status).toBe(expected);
  expect(response.headers.get("retry-after")).toBe(status === expected ? "3" : null);
  expect(await response.text()).not.toContain(PROVIDER_KEY);
});

test.each([false, true])("a store that fails mid-turn releases no call (stream: %s)", async (stream) => {
  const onError = vi.fn();
  const { post, guard } = await startProxy({
    onError,
    answer() {
      vi.spyOn(guard.store, "transact").mockRejectedValue(new Error("postgres://db.internal.test is down"));
      return { calls: [call("read_inbox")] };
    },
  });
  const text = await (await post(CHAT, { ...REQUEST, stream })).text();
  expect(text).toContain("check_failed");
  expect(text).not.toMatch(/tool_calls|internal\.test/);
  expect(onError).toHaveBeenCalled();
});

test("the list of models passes through", async () => {
  const { url, script } = await startProxy();
  script.push(Response.json({ data: [{ id: "fake" }] }));
  const response = await fetch(`${url}/v1/models`, { headers: { "x-api-key": TOKEN } });
  expect(await response.json()).toEqual({ data: [{ id: "fake" }] });
});

test.each([false, true])(
  "the cap holds for each reply, and one over it releases no call (streamed: %s)",
  async (stream) => {
    const { post, script } = await startProxy({ maxBodyBytes: 4000 });
    const ask = async (text) => {
      script.push({ text, calls: [call("read_inbox")] });
      return (await post(CHAT, { ...REQUEST, stream })).text();
    };
    for (let turn = 0; turn < 15; turn++) expect(await ask("One moment.")).toContain("read_inbox");

    const cut = await ask("word ".repeat(1000));
    expect(cut).toContain("upstream_broken");
    expect(cut).not.toContain("read_inbox");
    expect(await ask("One moment.")).toContain("read_inbox");
  },
);
