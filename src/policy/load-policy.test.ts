import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../../test/support/run-cli.js";
import { loadPolicy } from "./load-policy.js";

const HEAD = "version: 1\nuser: trusted\n";
const TOOL = `${HEAD}tools:\n  send:\n    sink: message\n`;

function load(content) {
  const file = join(tempDir(), "policy.yaml");
  writeFileSync(file, content);
  return loadPolicy(file);
}

test.each([
  [`${TOOL}    tragets: { to: email }`, 6, "unknown_key", '"targets"'],
  [`${TOOL}    targets:\n      to: { kind: email, onyl: user }`, 7, "unknown_key", '"only"'],
  [`${TOOL}    returns:\n      clas: secret`, 7, "unknown_key", '"class"'],
  [`${TOOL}    confirm: allways`, 6, "invalid_value", '"always"'],
  [`${TOOL}    data: body`, 6, "invalid_value", "a list"],
  [`${TOOL}    limit: { calls: "5" }`, 6, "invalid_value", "without quotes"],
  [`${TOOL}    targets: { to: email }\n    data: [to]`, 7, "conflicting_roles", "remove it"],
  [`${TOOL}    require: args.to.matches("(a+)+")`, 6, "invalid_condition", "fits"],
  [`${TOOL}    require: arg.to == "x"`, 6, "invalid_condition", "arg"],
  [`${TOOL}    returns: { vouches: { email: email } }`, 6, "invalid_path", "JSONPath"],
  [`${TOOL}    schema: { type: strin }`, 6, "invalid_schema", "JSON Schema"],
  [`${TOOL}    credential: crm`, 6, "unknown_credential", "credentials"],
  [`${TOOL}    writes: notes`, 6, "unread_memory", "returns.reads"],
  [`${TOOL}  send: {}`, 6, "invalid_yaml", "keep one"],
  [`${HEAD}tools:\n  get: { targets: { to: email } }`, 4, "missing_sink", "sink"],
  [`${HEAD}allow:\n  email: [*@acme.example]`, 4, "invalid_yaml", "quote"],
  [`${HEAD}allow:\n  email: [acme.example]`, 4, "invalid_value", "*@acme.example"],
  [`${HEAD}tools:\n\tget: {}`, 4, "invalid_yaml", "spaces"],
  ["version: 1\ntools: {}", 1, "missing_key", "trusted"],
])("mistake %# names its line, code and fix", (content, line, code, hint) => {
  expect(() => load(content)).toThrow(expect.objectContaining({ code, message: expect.stringContaining(hint) }));
  expect(() => load(content)).toThrow(`policy.yaml:${line}: `);
});

test("how a file was saved does not change the policy", () => {
  const { digest } = load(TOOL);
  expect(load(`\ufeff# note\r\n\r\n${TOOL.replaceAll("\n", "  \r\n")}`).digest).toBe(digest);
  expect(load('{"user":"trusted","version":1,"tools":{"send":{"sink":"message"}}}').digest).toBe(digest);
  expect(load(TOOL.replace("message", "write")).digest).not.toBe(digest);
});

test.each([
  [Buffer.from(`\ufeff${TOOL}`, "utf16le"), "not_utf8"],
  [`# ${"x".repeat(9 * 2 ** 20)}`, "file_too_large"],
  ["a: &a [*a]", "invalid_yaml"],
  [`a: ${"[".repeat(20_000)}`, "too_deep"],
])("an unreadable file is refused by cause (%#)", (content, code) => {
  expect(() => load(content)).toThrow(code);
});

test("an empty file lists no tool", () => {
  expect(load("# nothing yet\n").tools.size).toBe(0);
});
