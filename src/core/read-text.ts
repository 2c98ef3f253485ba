import { readFileSync, statSync } from "node:fs";
import { InputError, messageOf } from "./errors.js";

export const MAX_DOCUMENT_BYTES = 8 * 2 ** 20;

const CAUSES: Readonly<Record<string, string>> = { ENOENT: "no such file", EISDIR: "this is a folder, not a file" };
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Strict UTF-8; a byte-order mark is dropped. */
export function decodeText(bytes: Uint8Array, file: string, line?: number): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new InputError("not_utf8", { file, line }, "the text is not UTF-8", "save the file with UTF-8 encoding");
  }
}

export function unreadableFile(file: string, error: unknown): InputError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? `cannot read the file: ${messageOf(error)}`;
  return new InputError("unreadable_file", { file }, cause, "give the path of a file that you can read");
}

export function readText(file: string, maxBytes: number = MAX_DOCUMENT_BYTES): string {
  let bytes: Buffer | undefined;
  try {
    if (statSync(file).size <= maxBytes) bytes = readFileSync(file);
  } catch (error) {
    throw unreadableFile(file, error);
  }
  // A pipe has no size until it is read.
  if (!bytes || bytes.length > maxBytes)
    throw new InputError("file_too_large", { file }, `the file is over ${maxBytes} bytes`, "split or shorten it");
  return decodeText(bytes, file);
}
