import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { createGuardedFetch } from "./guarded-fetch.js";
import { serve } from "./testing/serve.js";

const rules = { hosts: ["app.test:*"], private: ["127.0.0.1"] };
const resolve = async () => ["127.0.0.1"];

test("dials the checked address once, under the URL's own name", async () => {
  const { port, requests } = await serve((request, response) => request.pipe(response));
  const once = vi.fn(resolve);
  const fetch = createGuardedFetch(rules, { resolve: once });

  const init = { method: "POST", body: "héllo", headers: { host: "other.test" } };
  const response = await fetch(`http://app.test:${port}/a?b`, init);

  expect(await response.text()).toBe("héllo");
  expect(once).toHaveBeenCalledTimes(1);
  expect(requests).toMatchObject([{ url: "/a?b", headers: { host: `app.test:${port}`, "content-length": "6" } }]);
});

test("a name that turns private is refused, even with a connection in the pool", async () => {
  const { port, requests } = await serve((_, response) => response.end());
  const url = `http://app.test:${port}/`;
  await (await createGuardedFetch(rules, { resolve })(url)).text();

  await expect(createGuardedFetch({ hosts: rules.hosts }, { resolve })(url)).rejects.toMatchObject({
    reason: "address",
  });
  expect(requests).toHaveLength(1);
});

test("a redirect to an unlisted server never reaches it", async () => {
  const inner = await serve((_, response) => response.end());
  const location = `http://127.0.0.1:${inner.port}/`;
  const outer = await serve((_, response) => response.writeHead(302, { location }).end());

  const sending = createGuardedFetch(rules, { resolve })(`http://app.test:${outer.port}/`);

  await expect(sending).rejects.toMatchObject({ reason: "host" });
  expect(inner.requests).toEqual([]);
});

test("the size cap counts decompressed bytes", async () => {
  const bomb = gzipSync(Buffer.alloc(1_000_000));
  const { port } = await serve((_, response) => response.writeHead(200, { "content-encoding": "gzip" }).end(bomb));

  const response = await createGuardedFetch({ ...rules, maxBytes: 10_000 }, { resolve })(`http://app.test:${port}/`);

  await expect(response.text()).rejects.toMatchObject({ reason: "size" });
});

test("an abort closes the connection of a body that never ends", async () => {
  let closed: Promise<unknown> | undefined;
  const { port } = await serve((_, response) => {
    closed = once(response, "close");
    response.write("a");
  });
  const caller = new AbortController();
  const response = await createGuardedFetch(rules, { resolve })(`http://app.test:${port}/`, { signal: caller.signal });

  caller.abort();

  await expect(response.text()).rejects.toMatchObject({ name: "AbortError" });
  await closed;
});

test.each([
  [204, 204],
  [304, 304],
  [404, 404],
  [999, 502],
])("status %i arrives as %i", async (sent, status) => {
  const { port } = await serve((_, response) => response.writeHead(sent).end());
  expect(await createGuardedFetch(rules, { resolve })(`http://app.test:${port}/`)).toMatchObject({ status });
});
