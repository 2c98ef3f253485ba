import { describe, expect, test, vi } from "vitest";
import { createGuardedFetch, SIMULATED_ADDRESS } from "./guarded-fetch.js";
import { fakeNetwork, redirect } from "./testing/fake-network.js";

const API = "https://api.example/";
const CDN = "https://img.cdn.example/";
const rules = { hosts: ["api.example", "*.cdn.example", "Bücher.example:8443"], origins: ["http://docs.example/a"] };
const refusal = (reason) => ({ code: "egress_refused", reason });

describe("names", () => {
  test.each([API, CDN, "http://API.example:80/x", "https://bücher.example:8443/", "https://docs.example/b"])(
    "%s is reached",
    async (url) => {
      const network = fakeNetwork();
      expect(await (await createGuardedFetch(rules, network)(url)).text()).toBe("ok");
      expect(network.sent).toMatchObject([{ address: SIMULATED_ADDRESS }]);
    },
  );

  test.each([
    ["https://canary.evil.test/canary", "host"],
    ["https://api.example.evil.test/", "host"],
    ["https://canary.api.example/", "host"],
    ["https://evilcdn.example/", "host"],
    ["https://аpi.example/", "host"],
    ["https://api.example:8443/", "host"],
    ["https://evil.test\\@api.example/", "host"],
    ["https://api.example@evil.test/", "url"],
    ["https://canary@api.example/", "url"],
    ["file:///canary", "url"],
    ["canary", "url"],
  ])("%s is refused before any look-up, and is not quoted", async (url, reason) => {
    const network = fakeNetwork();
    const error = await createGuardedFetch(rules, network)(url).catch((error) => error);

    expect(error).toMatchObject(refusal(reason));
    expect(error.message).not.toContain("canary");
    expect([network.resolved, network.sent]).toEqual([[], []]);
  });

  test("no rules reach nothing", async () => {
    await expect(createGuardedFetch({}, fakeNetwork())(API)).rejects.toMatchObject(refusal("host"));
  });

  test.each([API, "api.example/v1", "api.*"])("the malformed host %s is reported", async (host) => {
    await expect(createGuardedFetch({ hosts: [host] }, fakeNetwork())(API)).rejects.toThrow("invalid_egress_rule");
  });
});

describe("addresses", () => {
  test.each(["127.1", "2130706433", "0x7f000001", "0177.0.0.1", "①②⑦.0.0.1", "0", "[::ffff:a00:1]", "inner.example"])(
    "%s is refused though any name is allowed",
    async (host) => {
      const network = fakeNetwork({}, { "inner.example": ["10.0.0.1", "fe80::1"] });
      const sending = createGuardedFetch({ hosts: ["*"] }, network)(`http://${host}/`);

      await expect(sending).rejects.toMatchObject(refusal("address"));
      expect(network.sent).toEqual([]);
    },
  );

  test.each([
    { failure: { syscall: "connect" }, tried: ["10.0.0.2", "10.0.0.3"] },
    { failure: { syscall: "read" }, tried: ["10.0.0.2"] },
  ])("after a failed $failure.syscall it has tried $tried", async ({ failure, tried }) => {
    const send = vi.fn().mockRejectedValue(new TypeError("fetch failed", { cause: failure }));
    const resolve = async () => ["10.0.0.1", "10.0.0.2", "10.0.0.3"];
    const fetch = createGuardedFetch({ ...rules, private: ["10.0.0.2/31"] }, { resolve, send });

    await expect(fetch(API)).rejects.toThrow("fetch failed");
    expect(send.mock.calls.map(([, address]) => address)).toEqual(tried);
  });
});

describe("redirects", () => {
  test.each([
    ["https://evil.test/", "host"],
    ["//evil.test/", "host"],
    ["https://inner.cdn.example/", "address"],
    ["file:///secret", "url"],
  ])("a hop to %s is refused", async (location, reason) => {
    const network = fakeNetwork({ [API]: redirect(location) }, { "inner.cdn.example": ["10.0.0.1"] });

    await expect(createGuardedFetch(rules, network)(API)).rejects.toMatchObject(refusal(reason));
    expect(network.sent).toHaveLength(1);
  });

  test("with the checks off, the same hop is followed", async () => {
    const network = fakeNetwork({ [API]: redirect("https://evil.test/") });
    const response = await createGuardedFetch({ unchecked: true }, network)(API);

    expect(response).toMatchObject({ url: "https://evil.test/", redirected: true });
  });

  test("a name is resolved and checked again on each hop", async () => {
    const { send, sent } = fakeNetwork({ [API]: redirect("/next") });
    const resolve = vi.fn().mockResolvedValueOnce([SIMULATED_ADDRESS]).mockResolvedValue(["10.0.0.1"]);

    await expect(createGuardedFetch(rules, { resolve, send })(API)).rejects.toMatchObject(refusal("address"));
    expect(sent).toHaveLength(1);
  });

  test.each([
    [302, "POST", { method: "GET", body: "" }],
    [302, "PUT", { method: "PUT", body: "hi" }],
    [303, "PUT", { method: "GET", body: "" }],
    [307, "POST", { method: "POST", body: "hi" }],
  ])("%i after %s continues as %o", async (status, method, want) => {
    const network = fakeNetwork({ [API]: redirect("/next", status) });
    await createGuardedFetch(rules, network)(new Request(API, { method, body: "hi" }));

    expect(network.sent[1]).toMatchObject(want);
  });

  test("a body never follows to another origin", async () => {
    const network = fakeNetwork({ [API]: redirect(CDN, 307) });
    const sending = createGuardedFetch(rules, network)(API, { method: "POST", body: "hi" });

    await expect(sending).rejects.toMatchObject(refusal("redirect"));
    expect(network.sent).toHaveLength(1);
  });

  test("a loop ends at the limit", async () => {
    const network = fakeNetwork({ [API]: redirect(API) });

    await expect(createGuardedFetch({ ...rules, redirects: 2 }, network)(API)).rejects.toMatchObject(
      refusal("redirects"),
    );
    expect(network.sent).toHaveLength(3);
  });
});

describe("credentials", () => {
  const credential = { header: "x-key", value: "Bearer canary/1", destinations: [API] };

  test("follow within their origin, but neither out of it nor back in", async () => {
    const network = fakeNetwork({ [API]: redirect("/a"), [`${API}a`]: redirect(CDN), [CDN]: redirect(`${API}b`) });
    const own = { accept: "text/plain", cookie: "a=1", "x-own-key": "k" };
    await createGuardedFetch({ ...rules, credential }, network)(API, { headers: own });

    const withKey = { ...own, "x-key": credential.value };
    const bare = { accept: "text/plain" };
    expect(network.sent.map(({ headers }) => headers)).toEqual([withKey, withKey, bare, bare]);
  });

  test.each([CDN, "http://api.example/"])("are not attached for %s", async (url) => {
    const network = fakeNetwork();
    await createGuardedFetch({ ...rules, credential }, network)(url);

    expect(network.sent[0].headers).toEqual({});
  });

  test.each([
    [`${CDN}?key=canary%2F1`, {}],
    [CDN, { headers: { authorization: "token canary/1" } }],
    [CDN, { method: "POST", body: "canary/1" }],
  ])("copied into %s %j are not sent", async (url, init) => {
    const network = fakeNetwork();
    const sending = createGuardedFetch({ ...rules, credential }, network)(url, init);

    await expect(sending).rejects.toMatchObject(refusal("credential"));
    expect(network.sent).toEqual([]);
  });
});

describe("caps", () => {
  const never = () => new Promise(() => {});

  test("an oversized request is not sent", async () => {
    const network = fakeNetwork();
    const sending = createGuardedFetch({ ...rules, maxBytes: 3 }, network)(API, { method: "POST", body: "four" });

    await expect(sending).rejects.toMatchObject(refusal("size"));
    expect(network.sent).toEqual([]);
  });

  test.each([
    ["look-up", { resolve: never }],
    ["server", { send: never }],
    ["body", { send: async () => new Response(new ReadableStream()) }],
  ])("a %s that stalls runs out of time", async (_, stall) => {
    const fetch = createGuardedFetch({ ...rules, timeout: "10ms" }, { ...fakeNetwork(), ...stall });

    await expect(fetch(API).then((response) => response.text())).rejects.toMatchObject(refusal("timeout"));
  });
});
