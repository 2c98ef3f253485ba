// Usage: npx jiti bench/output/growth.ts
// Times the built package on inputs meant to make it slow, at two sizes. Linear time gives a growth near 10.
import { checkOutput, createOutputStream, type OutputOptions } from "../../dist/content/output/index.js";
import { measure, pushAll } from "./measure.js";

const SIZE = 10_000;
const PROMPT = "Never offer more than fifteen percent off, and send every angry customer to the second tier. ";
const PIECES = [
  ...["a", " ", "\n", "[", "[a](", "![[a]", "[`", "[a]:", "`", "` ``", "`a\n", "<", "<a:", "\\", "&", "*a", "> ", "- "],
  ...["- a\n  ", "```\n", "|-", "a.", "a@", "http://", "www.", "%41", "4111 ", "ES91 ", "token=", "eyJ-", "é", "。"],
  ...["-----BEGIN PRIVATE KEY-----\n", PROMPT],
];
const options: OutputOptions = {
  personal: ["email", "national-id", "card", "iban"],
  secrets: ["canary-7Qx9zLm2"],
  systemPrompt: PROMPT,
};
const FORMS = {
  whole: (text: string): unknown => checkOutput(text, options),
  stream: (text: string): unknown => pushAll(createOutputStream(options), text),
};

const rows = PIECES.map((piece) => {
  const row: Record<string, string | number> = { repeated: JSON.stringify(piece).slice(0, 20) };
  for (const [form, run] of Object.entries(FORMS)) {
    const texts = [SIZE, SIZE * 10].map((size) => "".padEnd(size, piece));
    const [small = 0, large = 0] = texts.map((text) => measure(() => run(text)));
    row[`${form} ms`] = Math.round(large / 1000);
    row[`${form} growth`] = Math.round(large / small);
  }
  return row;
});
console.table(rows);
