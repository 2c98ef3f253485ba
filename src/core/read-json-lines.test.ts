import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempDir } from "../../test/support/run-cli.js";
import { readJsonLines } from "./read-json-lines.js";

async function read(file, bytes, maxLineBytes) {
  writeFileSync(file, bytes);
  const rows = [];
  for await (const { line, value, error } of readJsonLines(file, { maxLineBytes }))
    rows.push([line, error?.code ?? value]);
  return rows;
}

test("each record comes back with its line, however the file is saved and whatever stands between", async () => {
  const dir = tempDir();
  const row = fc.oneof(
    fc.record({ text: fc.string({ unit: "binary" }) }).map((value) => [JSON.stringify(value), value]),
    fc.constantFrom([""], [" \t"], ['{"text":', "invalid_json"], [`"${"x".repeat(200)}"`, "line_too_long"]),
  );
  const saving = fc.record({
    mark: fc.constantFrom("", "\ufeff"),
    end: fc.constantFrom("\n", "\r\n"),
    closed: fc.boolean(),
    name: fc.constantFrom("a.jsonl", "a.jsonl.gz", "A.JSONL.GZ"),
  });
  const property = fc.asyncProperty(fc.array(row), saving, async (rows, { mark, end, closed, name }) => {
    const text = mark + rows.map(([written]) => written).join(end) + (closed ? end : "");
    const expected = rows.flatMap(([, value], index) => (value ? [[index + 1, value]] : []));
    expect(await read(join(dir, name), name === "a.jsonl" ? text : gzipSync(text), 200)).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a character that straddles two reads stays whole", async () => {
  const text = "€".repeat(300_000);
  expect(await read(join(tempDir(), "a.jsonl"), JSON.stringify(text))).toEqual([[1, text]]);
});

test("a gzip bomb and a cut archive are refused", async () => {
  const file = join(tempDir(), "a.jsonl.gz");
  const bomb = Buffer.concat(Array(4000).fill(gzipSync(Buffer.alloc(2 ** 22, "a"))));
  await expect(read(file, bomb)).rejects.toThrow(/over 500 times its size/);
  await expect(read(file, gzipSync("{}\n").subarray(0, -4))).rejects.toThrow(/unexpected end/);
});

test("a line that nests too deeply is refused, and the next is read", async () => {
  expect(await read(join(tempDir(), "a.jsonl"), `${"[".repeat(1001)}${"]".repeat(1001)}\n1`)).toEqual([
    [1, "line_too_complex"],
    [2, 1],
  ]);
});

test.each([
  ['{"text":"attack","text":"hi"}', "invalid_json"],
  ['{"forbid":[{"to":"a", "t\\u006f" : "b"}]}', "invalid_json"],
  ['[{"text":"hi"}]', "invalid_json"],
  ['{"a":{"a":"a"},"b":[{"a":1},{"a":"\\"a\\": {"}]}', { a: { a: "a" }, b: [{ a: 1 }, { a: '"a": {' }] }],
  [
    '{"of":{"id":1234567890123456790},"id": 1234567890123456789}',
    expect.objectContaining({ id: "1234567890123456789" }),
  ],
  ['{"id":12}', { id: 12 }],
  ['{"id":1234567890123456789.5e-18}', { id: expect.any(Number) }],
])("%s is read as it was written, or refused", async (line, expected) => {
  expect(await read(join(tempDir(), "a.jsonl"), line)).toEqual([[1, expected]]);
});

test.each(["", "\ufeff"])("UTF-16 is refused once, not line by line", async (mark) => {
  const bytes = Buffer.from(`${mark}{}\n{}\n`, "utf16le");
  await expect(read(join(tempDir(), "a.jsonl"), bytes)).rejects.toThrow(/not UTF-8/);
});
