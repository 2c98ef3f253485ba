import { expect, test } from "vitest";
import { loadPolicy } from "./load-policy.js";

const load = (parts) => loadPolicy({ version: 1, user: "trusted", ...parts });
const sendTo = (kind) => ({ send: { sink: "message", targets: { to: kind } } });

test.each([
  [{ allow: { emial: ["*@acme.example"] } }, "email"],
  [{ allow: { urls: ["https://acme.example/"] } }, "url"],
  [{ allow: { channels: ["general"] }, tools: sendTo("channel") }, "channel"],
  [{ tools: sendTo("Email") }, "email"],
  [{ tools: { find: { returns: { vouches: { emails: "$[*]" } } } } }, "email"],
  [{ tools: { read: { returns: { readers: { emial: "$.from" } } } } }, "email"],
])("%j names the kind that was meant", (parts, meant) => {
  expect(() => load(parts)).toThrow(`did you mean "${meant}"?`);
});

test("a kind of one's own is accepted, and a near name once it is declared", () => {
  expect(load({ allow: { ip: ["10.0.0.1"], team: ["red"] }, tools: sendTo("ip") }).kinds).toContain("ip");
  expect(load({ kinds: { gmail: {} }, tools: sendTo("gmail") }).kinds).toContain("gmail");
});
