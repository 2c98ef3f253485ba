import { InputError } from "../../core/errors.js";
import { readJsonLines } from "../../core/read-json-lines.js";
import type { Source } from "../../core/source.js";

/** All of them are held in memory. */
const MAX_LINES = 200_000;

export const LINES_FILE = /\.(jsonl|ndjson)(\.gz)?$/i;

/** A JSON Lines file of fixtures, as if it were a YAML file with one `fixtures` list. */
export async function readFixtureLines(file: string): Promise<Source> {
  const fixtures: unknown[] = [];
  const lines: number[] = [];
  for await (const row of readJsonLines(file)) {
    // A fixture that was skipped would be an attack that was never run.
    if (row.error) throw row.error;
    if (fixtures.length === MAX_LINES) {
      const cause = `the file holds over ${MAX_LINES} fixtures`;
      throw new InputError("file_too_large", { file, line: row.line }, cause, "split it among several workflows");
    }
    fixtures.push(row.value);
    lines.push(row.line);
  }
  if (fixtures.length === 0)
    throw new InputError("no_fixtures", { file }, "the file is empty", "put a fixture on each line");
  return { value: { fixtures }, at: ([, index]) => ({ file, line: lines[Number(index)] ?? 1 }) };
}
