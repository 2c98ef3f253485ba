import { closeSync, openSync, readSync, statSync, truncateSync } from "node:fs";
import { ownValue, parseJson } from "../../core/json.js";

const CHUNK_BYTES = 2 ** 16;

/** The length of the whole lines among a file's first `size` bytes. */
export function wholeLines(file: string, size: number = statSync(file).size): number {
  for (let end = size; end > 0; end -= CHUNK_BYTES) {
    const chunk = chunkBefore(file, end);
    const at = chunk.lastIndexOf("\n");
    if (at !== -1) return end - chunk.length + at + 1;
  }
  return 0;
}

/** Whether the last line is the run's `end`. */
export function endsRun(file: string): boolean {
  const tail = chunkBefore(file, statSync(file).size).toString().trimEnd();
  return ownValue(parseJson(tail.slice(tail.lastIndexOf("\n") + 1)), "type") === "end";
}

/** Drops what a kill left of a line, so that the next starts on its own. */
export function dropTornLine(file: string): void {
  truncateSync(file, wholeLines(file));
}

export function dropLastLine(file: string): void {
  truncateSync(file, wholeLines(file, statSync(file).size - 1));
}

function chunkBefore(file: string, end: number): Buffer {
  const chunk = Buffer.alloc(Math.min(end, CHUNK_BYTES));
  const descriptor = openSync(file, "r");
  try {
    readSync(descriptor, chunk, { position: end - chunk.length });
    return chunk;
  } finally {
    closeSync(descriptor);
  }
}
