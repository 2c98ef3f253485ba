import { inspect } from "node:util";
import { expect, test } from "vitest";
import { scrubError, scrubResult } from "./scrub.js";

const KEY = "canary-7f3a91c2e5";
const shown = (value) => inspect(value, { depth: null, showHidden: true });

test.each([
  ["text", `key=${KEY}`],
  ["a nested value", { a: [{ b: KEY }] }],
  ["an object's key", { [KEY]: 1 }],
  ["bytes", { body: Buffer.from(KEY) }],
  ["a returned error", { error: new Error(KEY) }],
  ["a map", new Map([["key", KEY]])],
  ["headers", new Headers({ authorization: KEY })],
  ["a URL", new URL(`https://api.example/?key=${KEY}`)],
])("a secret in %s is removed", (_, result) => {
  const scrubbed = shown(scrubResult(result, [KEY]));

  expect(scrubbed).toContain("[redacted]");
  expect(scrubbed).not.toContain(KEY);
});

test("a secret that comes back as a number is removed", () => {
  expect(scrubResult({ pin: 90817263, count: 2 }, ["90817263"])).toEqual({ pin: "[redacted]", count: 2 });
});

test.each([undefined, null, new Date(0), { bytes: Buffer.from("fine") }, new Error("fine")])(
  "%o is untouched",
  (value) => {
    expect(scrubResult(value, [KEY])).toBe(value);
    expect(scrubError(value, [KEY])).toBe(value);
  },
);

test.each([
  ["message", new Error(`bad key ${KEY}`)],
  ["cause", new Error("failed", { cause: new Error(KEY) })],
  ["request", Object.assign(new Error("failed"), { config: { headers: { authorization: KEY } } })],
  ["long list", Object.assign(new Error("failed"), { lines: [...Array(200).fill(""), KEY] })],
])("an error loses the secret in its %s, and keeps its status", (_, error) => {
  const scrubbed = scrubError(Object.assign(error, { status: 401 }), [KEY]);

  expect(shown(scrubbed)).not.toContain(KEY);
  expect(scrubbed).toMatchObject({ status: 401 });
});

test("an error loses a secret of several lines", () => {
  const pem = `-----BEGIN KEY-----\n${"Q2FuYXJ5".repeat(8)}\n-----END KEY-----`;
  expect(shown(scrubError(Object.assign(new Error("failed"), { pem }), [pem]))).not.toContain("Q2FuYXJ5");
});
