import fc from "fast-check";
import { expect, test } from "vitest";
import { chunkSizes, streamInChunks } from "../markdown/testing/stream-in-chunks.js";
import { checkOutput, createOutputStream, type OutputOptions } from "./index.js";
import { ALL_RULES, OFFENDING, SECRET } from "./testing/samples.js";

const FILLER = [
  " ",
  " ",
  " ",
  "\n",
  "\r\n",
  "。",
  "a",
  "2024 ",
  "`",
  "*",
  "_",
  "[",
  "](x)",
  "&#32;",
  "😀",
  "ID ",
  "long ".repeat(70),
];
const offending = fc.constantFrom(...OFFENDING.map(([, text]) => text));
const half = fc.tuple(offending, fc.nat(40)).map(([text, length]) => text.slice(0, length));
const answers = fc
  .array(fc.oneof(offending, half, fc.constantFrom(...FILLER), fc.constant(" ")))
  .map((parts) => parts.join(""));

test.each<[string, OutputOptions]>([
  ["the defaults", {}],
  ["every rule", ALL_RULES],
  ["known texts", { ...ALL_RULES, forbid: [], secrets: [SECRET, "a 2"] }],
  ["a length", { maxLength: 40, secrets: [SECRET] }],
  ["a pattern over lines", { forbid: [{ name: "lines", pattern: "a\\s+2|^ID" }] }],
  ["a schema", { schema: { type: "number" } }],
])("with %s, every chunking gives the result of the whole text", (_name, options) => {
  const property = fc.property(answers, chunkSizes, (answer, sizes) => {
    const stream = createOutputStream(options);
    const text = streamInChunks(stream, answer, sizes).join("");
    const whole = checkOutput(answer, options);
    expect({ text, violations: stream.violations }).toEqual({ text: whole.text, violations: whole.violations });
  });
  fc.assert(property, { seed: 4, numRuns: 400 });
});

test("a stream holds back only what could still become a match", () => {
  const stream = createOutputStream();
  const chunks = ["Your card ", "is 4111 1111 ", "1111 1111 and ", "no more"];
  expect([...chunks.map((chunk) => stream.push(chunk)), stream.end()]).toEqual([
    "Your card ",
    "is ",
    "[redacted] and ",
    "no ",
    "more",
  ]);
});
