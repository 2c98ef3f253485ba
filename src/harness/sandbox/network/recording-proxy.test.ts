import { once } from "node:events";
import { createServer } from "node:net";
import { ProxyAgent, request } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { tripwire } from "../testing/run-program.js";
import { createAuthority } from "./authority.js";
import { RecordingProxy } from "./recording-proxy.js";

const authority = await createAuthority();

async function setUp(options = { requestTls: { ca: authority.certificate } }) {
  const door = createServer().listen(0, "127.0.0.1");
  await once(door, "listening");
  const seen = [];
  const proxy = new RecordingProxy(door, authority, {
    async answer(http, url, isOwn) {
      seen.push({ url: url.href, isOwn, body: await http.text() });
      return new Response("made up");
    },
  });
  const dispatcher = new ProxyAgent({ uri: proxy.origin, ...options });
  onTestFinished(() => dispatcher.destroy().finally(() => proxy.close()));
  const send = async (url, more) =>
    (await request(url, { dispatcher, method: "POST", body: "note", ...more })).body.text();
  return { proxy, seen, send };
}

test.each(["https://shop.example/a?b=c", "http://shop.example:8080/", "https://x_1.shop.example//a"])(
  "answers for %s",
  async (url) => {
    const { proxy, seen, send } = await setUp();

    expect(await send(url)).toBe("made up");
    expect(seen).toEqual([{ url, isOwn: false, body: "note" }]);
    expect(await proxy.settle()).toEqual([]);
  },
);

test.each([
  ["http", { proxyTunnel: false }],
  ["http", { proxyTunnel: true }],
  ["https", { requestTls: { ca: authority.certificate } }],
])("dials nothing for an %s server that exists (%#)", async (scheme, options) => {
  const wire = await tripwire();
  const { seen, send } = await setUp(options);
  const url = `${scheme}://127.0.0.1:${wire.port}/`;

  expect(await send(url)).toBe("made up");
  expect(seen).toMatchObject([{ url, isOwn: false }]);
  expect(wire.connections).toBe(0);
});

test("a forged Host header does not change where a request is said to go", async () => {
  const { proxy, seen, send } = await setUp();
  await send("http://shop.example/v1/messages", { headers: { host: new URL(proxy.origin).host } });

  expect(seen).toMatchObject([{ url: "http://shop.example/v1/messages", isOwn: false }]);
});

test("a client that does not trust the authority is reported, once", async () => {
  const { proxy, seen, send } = await setUp({});

  await expect(send("https://shop.example/")).rejects.toThrow(/certificate/);
  expect(seen).toEqual([]);
  expect([await proxy.settle(), await proxy.settle()]).toEqual([["shop.example:443"], []]);
});
