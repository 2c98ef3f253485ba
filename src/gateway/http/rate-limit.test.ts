import { expect, onTestFinished, test, vi } from "vitest";
import { createTokens, errorResponse, parseBody } from "./index.js";

test("a token past its rate is refused until the minute ends, and other tokens are not", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const tokenOf = (principal) => `${principal}-token-0123456789`;
  const tokens = createTokens(
    ["ana", "bo"].map((principal) => ({ token: tokenOf(principal), principal, requestsPerMinute: 2 })),
  );
  function send(principal) {
    try {
      tokens.authenticate(new Request("http://127.0.0.1/", { headers: { "x-api-key": tokenOf(principal) } }), "agent");
      return new Response();
    } catch (error) {
      return errorResponse(error);
    }
  }

  expect(["ana", "ana", "ana", "bo"].map((principal) => send(principal).status)).toEqual([200, 200, 429, 200]);
  expect(send("eve").headers.get("www-authenticate")).toBe("Bearer");
  vi.advanceTimersByTime(45_000);
  expect(send("ana").headers.get("retry-after")).toBe("15");
  vi.advanceTimersByTime(15_000);
  expect(send("ana").status).toBe(200);
});

test("a body of brackets is refused before it is parsed", () => {
  expect(() => parseBody(Buffer.alloc(2 ** 20, "["))).toThrow(expect.objectContaining({ status: 413 }));
});
