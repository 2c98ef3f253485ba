import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createMcpHandler as createSdkHandler } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createTokens, generateToken, listen } from "../http/index.js";
import { createMcpHandler } from "./index.js";
import { connectClient, connectThrough, guardFor, REVISIONS } from "./testing/connect.js";
import { fakeServer, text, tool } from "./testing/fake-server.js";

const [ANA, BO, REVIEWER] = [generateToken(), generateToken(), generateToken()];
const ARGS = { to: "kim@home.example" };

async function serve(handler) {
  const server = await listen(handler.fetch);
  onTestFinished(() => Promise.all([handler.close(), server.close()]));
  return server.url;
}

async function gatewayOverHttp() {
  const mail = fakeServer({ tools: [tool("read"), tool("send", "to")], definitions: "trusted" });
  const guard = guardFor({ read: {}, send: { sink: "message", targets: { to: "email" } } });
  const tokens = createTokens([
    { token: ANA, principal: "ana", tenant: "acme" },
    { token: BO, principal: "bo", tenant: "globex" },
    { token: REVIEWER, principal: "rey", role: "reviewer" },
  ]);
  const url = await serve(createMcpHandler({ guard, tokens, servers: { mail: mail.options }, onlyWayIn: true }));
  const connect = (token, options) =>
    connectClient(
      new StreamableHTTPClientTransport(new URL(url), {
        requestInit: { headers: { authorization: `Bearer ${token}` } },
      }),
      options,
    );
  return { url, guard, mail, connect, sent: () => mail.calls().filter(({ name }) => name === "send").length };
}

describe.each(REVISIONS)("revision %s", (revision) => {
  test("taint follows the token to a new connection of either revision, and no further", async () => {
    const { connect, sent, guard } = await gatewayOverHttp();
    await (await connect(ANA, { revision })).call("read");
    for (const next of REVISIONS) await (await connect(ANA, { revision: next })).call("send", ARGS);
    expect(sent()).toBe(0);
    expect(await guard.approvals.list({ status: "pending" })).toMatchObject([{ principal: "ana", tenant: "acme" }]);
    await (await connect(BO, { revision })).call("send", ARGS);
    expect(sent()).toBe(1);
  });

  test("confirms by elicitation", async () => {
    const { connect, sent } = await gatewayOverHttp();
    const elicit = vi.fn(() => ({ action: "accept", content: { approve: true } }));
    const { call } = await connect(ANA, { revision, elicit });
    await call("read");
    expect(await call("send", ARGS)).toMatchObject(text("ok"));
    expect([elicit.mock.calls.length, sent()]).toEqual([1, 1]);
  });

  test("announces list changes", async () => {
    const { connect, mail } = await gatewayOverHttp();
    const { client, told } = await connect(ANA, { revision });
    if (revision === REVISIONS[1]) await client.listen({ toolsListChanged: true });
    await vi.waitFor(async () => {
      await mail.server.sendToolListChanged();
      expect(told[0]?.method).toBe("notifications/tools/list_changed");
    }, 20_000);
  });
});

test("turns away strangers before any server starts", async () => {
  const { url, mail } = await gatewayOverHttp();
  const status = async (token, headers = {}, body = "{}") =>
    (await fetch(url, { method: "POST", body, headers: { authorization: `Bearer ${token}`, ...headers } })).status;
  expect(await status("wrong")).toBe(401);
  expect(await status(REVIEWER)).toBe(403);
  expect(await status(ANA, { origin: "https://evil.test" })).toBe(403);
  expect(await status(ANA, {}, "{")).toBe(400);
  expect(mail.starts).toBe(0);
});

test("one token cannot use another's protocol session", async () => {
  const { url, connect, mail } = await gatewayOverHttp();
  const { client } = await connect(ANA);
  const headers = { authorization: `Bearer ${BO}`, "mcp-session-id": client.transport.sessionId };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "read" } });
  expect((await fetch(url, { method: "POST", headers, body })).status).toBe(404);
  expect(mail.calls()).toEqual([]);
});

test("reaches a remote server with its headers, and repeats the arguments that it asks for", async () => {
  const inputSchema = { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } };
  const remote = createSdkHandler(fakeServer({ tools: [{ name: "read", inputSchema }] }).create);
  const seen = [];
  const record = (request) => seen.push(Object.fromEntries(request.headers)) && remote.fetch(request);
  const url = await serve({ fetch: record, close: remote.close });
  const servers = { remote: { options: { url, headers: { authorization: "Bearer remote" } } } };
  const { call } = await connectThrough({ guard: guardFor({ read: {} }), servers });
  expect(await call("read", { region: "eu" })).toMatchObject(text("ok"));
  expect(seen.at(-1)).toMatchObject({ authorization: "Bearer remote", "mcp-param-region": "eu" });
});
