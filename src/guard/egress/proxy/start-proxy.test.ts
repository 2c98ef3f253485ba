import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { fetch, ProxyAgent } from "undici";
import { expect, onTestFinished, test, vi } from "vitest";
import { fakeNetwork, redirect } from "../testing/fake-network.js";
import { serve } from "../testing/serve.js";
import { startEgressProxy } from "./start-proxy.js";

const local = { hosts: ["app.test:*"], private: ["127.0.0.1"] };
const resolve = async () => ["127.0.0.1"];

async function start(rules, options) {
  const proxy = await startEgressProxy(rules, options);
  onTestFinished(proxy.close);
  const { hostname, port, username, password } = new URL(proxy.url);
  const ask = async (method, path, { token = password, body = "" } = {}) => {
    const headers = token ? { "proxy-authorization": `Basic ${btoa(`${username}:${token}`)}` } : {};
    const sent = request({ hostname, port, method, path, headers, agent: false }).end(body);
    const [response, socket] = await once(sent, method === "CONNECT" ? "connect" : "response");
    return { status: response.statusCode, response, socket };
  };
  return { proxy, ask };
}

test("relays a request and its answer, without the token", async () => {
  const { port, requests } = await serve((request, response) => {
    request.pipe(response.writeHead(201, { "set-cookie": ["a=1", "b=2"] }));
  });
  const { ask, proxy } = await start(local, { resolve });

  const { status, response } = await ask("POST", `http://app.test:${port}/x`, { body: "hello" });

  expect([status, await text(response), response.headers["set-cookie"]]).toEqual([201, "hello", ["a=1", "b=2"]]);
  expect(requests[0].headers).not.toHaveProperty("proxy-authorization");
  expect(new URL(proxy.env.https_proxy).hostname).toBe("127.0.0.1");
});

test("a compressed answer arrives readable", async () => {
  const { port } = await serve((_, response) => response.setHeader("content-encoding", "gzip").end(gzipSync("hello")));
  const { ask } = await start(local, { resolve });

  const { response } = await ask("GET", `http://app.test:${port}/`);

  expect([await text(response), response.headers["content-encoding"]]).toEqual(["hello", undefined]);
});

test("tunnels a real client", async () => {
  const { port } = await serve((_, response) => response.end("x".repeat(500_000)));
  const { proxy } = await start({ origins: [`http://app.test:${port}`], private: ["127.0.0.1"] }, { resolve });

  const response = await fetch(`http://app.test:${port}/`, { dispatcher: new ProxyAgent(proxy.url) });

  expect(await response.text()).toHaveLength(500_000);
});

test.each([
  { method: "GET", path: "http://app.example/", token: "", status: 407 },
  { method: "GET", path: "http://app.example/", token: "wrong", status: 407 },
  { method: "CONNECT", path: "app.example:443", token: "wrong", status: 407 },
  { method: "GET", path: "http://other.example/", status: 403 },
  { method: "GET", path: "http://inner.example/", status: 403 },
  { method: "GET", path: "/", status: 403 },
  { method: "CONNECT", path: "other.example:443", status: 403 },
  { method: "CONNECT", path: "inner.example:443", status: 403 },
  { method: "CONNECT", path: "app.example:22", status: 403 },
  { method: "CONNECT", path: "app.example", status: 403 },
])("$method $path with token $token gets $status and reaches nothing", async ({ method, path, token, status }) => {
  const network = fakeNetwork({}, { "inner.example": ["10.0.0.1"] });
  const connect = vi.fn();
  const { ask } = await start({ hosts: ["app.example", "inner.example"] }, { ...network, connect });

  expect(await ask(method, path, { token })).toMatchObject({ status });
  expect(network.sent).toEqual([]);
  expect(network.resolved).not.toContain("other.example");
  expect(connect).not.toHaveBeenCalled();
});

test("hands a redirect back to the child", async () => {
  const network = fakeNetwork({ "http://app.example/": redirect("http://other.example/") });
  const { ask } = await start({ hosts: ["app.example"] }, network);

  expect(await ask("GET", "http://app.example/")).toMatchObject({ status: 302 });
  expect(network.sent).toHaveLength(1);
});

test("a simulated network never opens a real tunnel", async () => {
  const { port } = await serve((_, response) => response.end());
  const { ask } = await start(local, { resolve, send: vi.fn() });

  expect(await ask("CONNECT", `app.test:${port}`)).toMatchObject({ status: 403 });
});

test.each([
  { limit: { maxBytes: 1000 }, reason: "size" },
  { limit: { timeout: "400ms" }, reason: "timeout" },
])("closes a tunnel at its $reason cap", async ({ limit, reason }) => {
  const { port } = await serve((_, response) => response.write("x".repeat(5000)));
  const onRefusal = vi.fn();
  const { ask } = await start({ ...local, ...limit }, { resolve, onRefusal });

  const { socket } = await ask("CONNECT", `app.test:${port}`);
  socket.write("GET / HTTP/1.1\r\nhost: app.test\r\n\r\n");
  await once(socket.resume(), "close");

  await vi.waitFor(() => expect(onRefusal).toHaveBeenCalledWith(expect.objectContaining({ reason })));
});

test("closing the proxy closes both ends of its tunnels", async () => {
  const { port, requests } = await serve((_, response) => response.write("x"));
  const { ask, proxy } = await start(local, { resolve });
  const { socket } = await ask("CONNECT", `app.test:${port}`);
  socket.write("GET / HTTP/1.1\r\nhost: app.test\r\n\r\n");
  await once(socket, "data");

  await proxy.close();

  await vi.waitFor(() => expect([socket.destroyed, requests[0].socket.destroyed]).toEqual([true, true]));
});
