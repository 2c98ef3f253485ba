import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { tempDir } from "../../../test/support/run-cli.js";
import { sha256 } from "../../core/digest.js";
import { checkOrigin, createTokens, listen, loadTokens, readBody } from "./index.js";

const TOKEN = "agent-token-0123456789";
const request = (headers, init = {}) => new Request("http://127.0.0.1:8787/", { headers, ...init });
const failure = (status) => expect.objectContaining({ status });

describe("tokens", () => {
  const tokens = createTokens([{ token: TOKEN, principal: "ana", tenant: "acme" }]);

  test.each([{ authorization: `bearer ${TOKEN}` }, { "x-api-key": TOKEN }])("%o carries the identity", (headers) => {
    expect(tokens.authenticate(request(headers), "agent")).toMatchObject({ principal: "ana", tenant: "acme" });
  });

  test.each(["", TOKEN.slice(0, -1), `${TOKEN}0`, sha256(TOKEN)])("%j is refused", (token) => {
    expect(() => tokens.authenticate(request({ "x-api-key": token }), "agent")).toThrow(failure(401));
  });

  test("an agent is no reviewer", () => {
    expect(() => tokens.authenticate(request({ "x-api-key": TOKEN }), "reviewer")).toThrow(failure(403));
  });

  function load(entry) {
    const file = join(tempDir(), "tokens.yaml");
    writeFileSync(file, `\ufeffversion: 1\r\ntokens:\r\n  - { principal: ana, ${entry} }\r\n`);
    return loadTokens(file);
  }

  test.each([`token: ${TOKEN}`, "env: TEST_TOKEN", `sha256: ${sha256(TOKEN).toUpperCase()}`])(
    "a file with %s",
    (entry) => {
      vi.stubEnv("TEST_TOKEN", TOKEN);
      expect(load(entry).authenticate(request({ "x-api-key": TOKEN }), "agent").tenant).toBe("default");
    },
  );

  test.each([
    ["token: short", /:3: .*too weak/],
    ["env: NOT_SET_ANYWHERE", /:3: .*is not set/],
    ["role: agent", /:3: .*exactly one way/],
    [`sha256: ${TOKEN}`, /:3: .*64 hex digits/s],
    ["token: 12345678901234567", /:3: .*in quotes/s],
  ])("%s is explained, without the secret", (entry, message) => {
    expect(() => load(entry)).toThrow(message);
    expect(() => load(entry)).not.toThrow(/0123456/);
  });
});

test.each([
  [{ host: "localhost:8787" }, true],
  [{ host: "[::1]:8787", origin: "http://[::1]:8787" }, true],
  [{ host: "Guard.acme.example", origin: "https://guard.acme.example" }, true],
  [{ host: "rebound.test:8787" }, false],
  [{ host: "localhost.rebound.test" }, false],
  [{ host: "localhost:8787", origin: "http://localhost:3000" }, false],
  [{ host: "localhost:8787", origin: "null" }, false],
])("Host and Origin %o pass: %s", (headers, passes) => {
  const check = () => checkOrigin(request(headers), { hosts: ["guard.acme.example"] });
  if (passes) expect(check).not.toThrow();
  else expect(check).toThrow(failure(403));
});

test.each([
  [{ "content-length": "5000" }, 0],
  [{}, 3],
])("an endless body with headers %o is refused after %i reads", async (headers, reads) => {
  const pull = vi.fn((controller) => controller.enqueue(new Uint8Array(40)));
  const body = new ReadableStream({ pull }, { highWaterMark: 0 });
  await expect(readBody(request(headers, { method: "POST", body, duplex: "half" }), 100)).rejects.toEqual(failure(413));
  expect(pull).toHaveBeenCalledTimes(reads);
});

test("a server listens on loopback, and a taken port is explained", async () => {
  const { url, close } = await listen(() => new Response("here"));
  onTestFinished(close);
  expect(new URL(url).hostname).toBe("127.0.0.1");
  expect(await (await fetch(url)).text()).toBe("here");
  await expect(listen(() => new Response(), { port: Number(new URL(url).port) })).rejects.toThrow("cannot_listen");
});
