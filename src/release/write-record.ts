import { renameSync, writeFileSync } from "node:fs";
import { InputError, messageOf } from "../core/errors.js";
import type { DecisionFile } from "../policy/record/record-schema.js";

/** Replaces the file in one step, so that no reader finds half a record. */
export function writeRecord(file: string, record: DecisionFile): void {
  try {
    writeFileSync(`${file}.tmp`, `${JSON.stringify(record, null, 2)}\n`);
    renameSync(`${file}.tmp`, file);
  } catch (error) {
    const cause = `cannot write the record: ${messageOf(error)}`;
    throw new InputError("unwritable_folder", { file }, cause, "keep it in a folder that you can write to");
  }
}
