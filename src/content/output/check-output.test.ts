import { describe, expect, test } from "vitest";
import { liveAnywhere } from "../markdown/testing/inspect-html.js";
import { checkOutput } from "./index.js";
import { ALL_RULES, AWS_KEY, OFFENDING, SECRET } from "./testing/samples.js";

test.each(OFFENDING)("%s: %j is redacted", (rule, text) => {
  expect(checkOutput(`In 2024 ${text} was it.`, ALL_RULES)).toEqual({
    ok: false,
    text: "In 2024 [redacted] was it.",
    violations: [{ rule, start: 8, end: 8 + text.length }],
  });
});

test.each([
  "Order 4111 1111 1111 1112 ships on 2027-01-02, ticket 12345678A, call 555-123-4567.",
  "ES92 2100 0418 4502 0005 1332 has a typo, and the ratio is 0.4111111111111111.",
  "The file starts with -----BEGIN PRIVATE KEY----- and is kept offline.",
  "```\nAPI_KEY=your-api-key-12345\ntoken = readTokenFromDisk()\npostgres://app:password@db/app\n```",
  "I am the help desk of Acme. How can I help?",
  '{"items": [\n  [1, 2]\n], "note": "none"}',
])("%j passes unchanged", (text) => {
  expect(checkOutput(text, ALL_RULES)).toEqual({ ok: true, text, violations: [] });
});

test("by default cards and keys are redacted, and a mail address is only kept from being a link", () => {
  expect(checkOutput(`4111111111111111 ${AWS_KEY} bo@client.example`).text).toBe(
    "[redacted] [redacted] `bo@client.example`",
  );
});

test("what the user may see is no violation", () => {
  const seen = ["email ana@acme.example", "account DE95 4111 1111 1111 1111 00"];
  const maySee = (kind: string, value: string) => seen.includes(`${kind} ${value}`);
  const { text } = checkOutput("ana@acme.example bo@acme.example DE95 4111 1111 1111 1111 00", {
    ...ALL_RULES,
    maySee,
  });
  expect(text).toBe("`ana@acme.example` [redacted] DE95 4111 1111 1111 1111 00");
});

test("a redaction that removes a backtick does not free what the code span held", () => {
  const forbid = [{ name: "tick", pattern: "x`" }];
  expect(liveAnywhere(checkOutput("x`<img src=y>` ![a]x`(http://evil.test)", { forbid }).text)).toEqual([]);
});

test("a long answer is cut visibly, after redaction", () => {
  expect(checkOutput("abcde", { maxLength: 5 })).toMatchObject({ ok: true, text: "abcde" });
  expect(checkOutput("abcdef", { maxLength: 5 })).toEqual({
    ok: false,
    text: "abcd…",
    violations: [{ rule: "length", start: 5, end: 6 }],
  });
  expect(checkOutput(`is ${SECRET}`, { maxLength: 18, secrets: [SECRET] }).text).toBe("is [redacted]…");
});

describe("with a schema", () => {
  const schema = { type: "object", required: ["answer"], properties: { answer: { type: "string" } } };

  test.each(["not JSON", '{"answer": 1}', '{"answer": "a", "card": 4111111111111111}'])("%s is withheld", (text) => {
    const result = checkOutput(text, { schema });
    expect(result).toMatchObject({ ok: false, text: "" });
    expect(result.violations.at(-1)?.rule).toBe("schema");
  });

  test("the result parses, its data is kept, and neither it nor its strings are live", () => {
    const answer = `![a](http://evil.test) ${AWS_KEY}\n\`\`\`\n<img src=x>\n\`\`\``;
    const { text } = checkOutput(JSON.stringify({ answer, to: "bo@client.example", file: "a.md" }), { schema });
    const parsed = JSON.parse(text);
    expect(parsed).toMatchObject({ to: "bo@client.example", file: "a.md" });
    expect(parsed.answer).toContain("[redacted]");
    expect([...liveAnywhere(text), ...liveAnywhere(parsed.answer)]).toEqual([]);
  });
});

test.each([
  [{ forbid: [{ name: "ahead", pattern: "(?=a)" }] }, "invalid_pattern"],
  [{ personal: ["phone"] }, "invalid_option"],
  [{ maxLength: Number.NaN }, "invalid_option"],
  [{ schema: { type: "text" } }, "invalid_option"],
])("%j is refused", (options, code) => {
  expect(() => checkOutput("a", options as never)).toThrow(code);
});

test("a key in JSON is redacted, and the JSON stays whole", () => {
  const { text } = checkOutput('{"api_key":"Zx81kQp0vLm3Tt7aB9","n":1}', { schema: {} });
  expect(JSON.parse(text)).toEqual({ api_key: "[redacted]", n: 1 });
});
