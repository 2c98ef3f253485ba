import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError, messageOf, type Place } from "./errors.js";
import { jsonExcess } from "./json-excess.js";
import { lostInParsing } from "./json-keys.js";
import { printable, quote } from "./printable.js";
import { decodeText, notUtf8, unreadableFile } from "./read-text.js";

export const MAX_LINE_BYTES = 64 * 2 ** 20;
/** Records pack far less well than this; a bomb reaches about 1,000. */
const MAX_GZIP_RATIO = 500;
const CHUNK_BYTES = 2 ** 18;
const ONE_OBJECT = "put one whole JSON object on each line, with no list, comma, comment or fence around it";
const NEWLINE = 10;
export const GZIPPED = /\.gz$/i;

interface Options {
  readonly maxLineBytes?: number;
  /** Esclusa wrote the file, so it has no repeated key and no id that parsing would round. */
  readonly isOurs?: boolean;
}

export type JsonLine =
  | { readonly line: number; readonly value: unknown; readonly error?: undefined }
  | { readonly line: number; readonly error: InputError };

/**
 * Streams a JSON Lines file, gzipped when it ends in `.gz`; `-` is standard input.
 * A bad line is yielded as an error, so the caller can report it and go on.
 */
export async function* readJsonLines(
  file: string,
  { maxLineBytes = MAX_LINE_BYTES, isOurs = false }: Options = {},
): AsyncGenerator<JsonLine> {
  let line = 0;
  let pieces: Buffer[] = [];
  let size = 0;

  // Split here and not with readline, which would buffer a line of any length.
  function keep(piece: Buffer): void {
    size += piece.length;
    if (piece.length > 0 && size <= maxLineBytes) pieces.push(piece);
  }

  function finish(): JsonLine | undefined {
    line += 1;
    if (size === 0) return undefined;
    const parsed =
      size > maxLineBytes ? tooLong(file, line, maxLineBytes) : parseLine(Buffer.concat(pieces), file, line, isOurs);
    pieces = [];
    size = 0;
    return parsed;
  }

  try {
    for await (const chunk of open(file)) {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        keep(chunk.subarray(start, end));
        start = end + 1;
        const parsed = finish();
        if (parsed) yield parsed;
      }
      keep(chunk.subarray(start));
    }
  } catch (error) {
    throw error instanceof InputError ? error : unreadableFile(file, error);
  }
  const last = finish();
  if (last) yield last;
}

function open(file: string): AsyncIterable<Buffer> {
  if (file === "-") return process.stdin;
  const bytes = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  return GZIPPED.test(file) ? unpack(bytes, file) : bytes;
}

async function* unpack(packed: Readable, file: string): AsyncGenerator<Buffer> {
  const gunzip = pipeline(packed, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  let size = 0;
  for await (const chunk of gunzip as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_LINE_BYTES && size > MAX_GZIP_RATIO * gunzip.bytesWritten) {
      const cause = `the file unpacks to over ${MAX_GZIP_RATIO} times its size`;
      throw new InputError("file_too_large", { file }, cause, "if that is intended, unpack it first");
    }
    yield chunk;
  }
}

function tooLong(file: string, line: number, max: number): JsonLine {
  return {
    line,
    error: new InputError(
      "line_too_long",
      { file, line },
      `the line is over ${max} bytes`,
      "put one record on each line",
    ),
  };
}

function parseLine(bytes: Buffer, file: string, line: number, isOurs: boolean): JsonLine | undefined {
  try {
    const text = decodeText(bytes, file, line).trim();
    const excess = jsonExcess(text);
    if (excess)
      throw new InputError("line_too_complex", { file, line }, `the line ${excess}`, "flatten or split the record");
    if (text === "") return undefined;
    const value: unknown = JSON.parse(text);
    return { line, value: isOurs ? value : asWritten(value, text, { file, line }) };
  } catch (error) {
    // In UTF-16, or in a file that is no text at all, every later line would be as bad.
    if (line === 1 && bytes.includes(0)) throw notUtf8(file, line);
    if (error instanceof InputError) return { line, error };
    const cause = `the line is not JSON: ${printable(messageOf(error), 160)}`;
    const fix = /\r[^\r]/.test(bytes.toString("latin1"))
      ? "end each line with a line feed, not a carriage return alone"
      : ONE_OBJECT;
    return { line, error: new InputError("invalid_json", { file, line }, cause, fix) };
  }
}

/** Refuses what could be read in two ways. An id too long for a number keeps its digits, as text. */
function asWritten(value: unknown, text: string, at: Place): unknown {
  if (Array.isArray(value)) throw new InputError("invalid_json", at, "the line is a list, not JSON Lines", ONE_OBJECT);
  const { repeated, id } = lostInParsing(text);
  if (repeated !== undefined)
    throw new InputError("invalid_json", at, `${quote(repeated)} is given twice`, "keep one of the two keys");
  return id && !Number.isSafeInteger(Number(id)) ? { ...(value as object), id } : value;
}
