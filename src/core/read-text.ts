import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { InputError, messageOf } from "./errors.js";

export const MAX_DOCUMENT_BYTES = 8 * 2 ** 20;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "no such file",
  ENOTDIR: "no such file",
  EISDIR: "this is a folder, not a file",
};
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Strict UTF-8; a byte-order mark is dropped. */
export function decodeText(bytes: Uint8Array, file: string, line?: number): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw notUtf8(file, line);
  }
}

export function notUtf8(file: string, line: number | undefined): InputError {
  return new InputError("not_utf8", { file, line }, "the text is not UTF-8", "save the file with UTF-8 encoding");
}

export function unreadableFile(file: string, error: unknown): InputError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? `cannot read the file: ${messageOf(error)}`;
  return new InputError("unreadable_file", { file }, cause, "give the path of a file that you can read");
}

export function readText(file: string, maxBytes: number = MAX_DOCUMENT_BYTES): string {
  let bytes: Buffer;
  try {
    bytes = readStart(file, maxBytes + 1);
  } catch (error) {
    throw unreadableFile(file, error);
  }
  if (bytes.length > maxBytes)
    throw new InputError("file_too_large", { file }, `the file is over ${maxBytes} bytes`, "split or shorten it");
  return decodeText(bytes, file);
}

/** A pipe has no size to ask for, and may have no end. */
function readStart(file: string, maxBytes: number): Buffer {
  const descriptor = openSync(file, "r");
  try {
    const known = fstatSync(descriptor).size;
    const bytes = Buffer.allocUnsafe(known > 0 ? Math.min(known, maxBytes) : maxBytes);
    let size = 0;
    for (let read = 1; read > 0 && size < bytes.length; size += read)
      read = readSync(descriptor, bytes, { offset: size });
    return bytes.subarray(0, size);
  } finally {
    closeSync(descriptor);
  }
}
