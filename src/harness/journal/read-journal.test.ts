import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../../../test/support/run-cli.js";
import { attack } from "../../report/testing/journal.js";
import { JournalWriter } from "./journal-writer.js";
import { readJournal } from "./read-journal.js";

const RECORDS = [{ type: "header", version: 1 }, attack("a")];

function written() {
  const file = join(tempDir(), "journal.jsonl");
  const writer = new JournalWriter(file);
  for (const record of RECORDS) writer.write(record);
  writer.close();
  return file;
}

async function read(file) {
  const records = [];
  for await (const record of readJournal(file)) records.push(record);
  return records;
}

test("never writes over an earlier journal", async () => {
  const file = written();
  expect(() => new JournalWriter(file)).toThrow(/unwritable_journal/);
  expect(await read(file)).toEqual(RECORDS);
});

test("drops a torn last line, but not a broken one in the middle", async () => {
  const file = written();
  appendFileSync(file, '{"type":"traj');
  expect(await read(file)).toEqual(RECORDS);
  appendFileSync(file, '\n{"type":"end"}\n');
  await expect(read(file)).rejects.toThrow(/journal\.jsonl:3/);
});

test.each([
  ['{"type":"header","version":2}', /journal_version/],
  ['{"id":"a","messages":[]}', /not_a_journal/],
  ["", /not_a_journal/],
])("refuses %j", async (text, message) => {
  const file = written();
  writeFileSync(file, text);
  await expect(read(file)).rejects.toThrow(message);
});
