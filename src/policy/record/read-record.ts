import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../core/errors.js";
import { isFolder } from "../../core/is-folder.js";
import { isRecord, parseJson } from "../../core/json.js";
import { readText } from "../../core/read-text.js";
import { valueSource } from "../../core/source.js";
import { validate } from "../../core/validate.js";
import { type DecisionFile, RECORD_FILE, RECORD_VERSION, recordSchema } from "./record-schema.js";
import { contentDigest } from "./seal.js";

/** The path of a decision.json or of its folder, or the parsed file. */
export type RecordInput = string | URL | object;

/** The record of a run that is named by its folder or by the file itself. */
export function recordFileOf(path: string): string {
  return isFolder(path) ? join(path, RECORD_FILE) : path;
}

/** Reads a record of any decision. One that was edited throws `record_edited`. */
export function readRecord(from: RecordInput): DecisionFile {
  if (from instanceof URL) return readRecord(fileURLToPath(from));
  const place = { file: typeof from === "string" ? recordFileOf(from) : RECORD_FILE };
  const value = typeof from === "string" ? parseJson(readText(place.file)) : from;
  if (!isRecord(value) || !("digest" in value || "pins" in value)) {
    const fix = `give the ${RECORD_FILE} that \`esclusa eval\` wrote`;
    throw new InputError("not_a_record", place, "this is not a whole decision record in JSON", fix);
  }
  if (typeof value.version === "number" && value.version > RECORD_VERSION) {
    const cause = `the record is not in format ${RECORD_VERSION}`;
    throw new InputError("record_version", place, cause, "read it with the version that wrote it");
  }
  if (value.digest !== contentDigest(value)) {
    const fix = "restore it, or run `esclusa eval` again";
    throw new InputError("record_edited", place, "the record was edited after it was written", fix);
  }
  validate(valueSource(value, place), recordSchema);
  // The parsed copy would drop keys that the schema lacks, and the signature covers those too.
  return value as DecisionFile;
}
