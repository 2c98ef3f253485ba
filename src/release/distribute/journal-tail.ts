import { closeSync, openSync, readSync, statSync, truncateSync } from "node:fs";

const CHUNK_BYTES = 2 ** 16;

/** The length of the whole lines among a file's first `size` bytes. */
export function wholeLines(file: string, size: number = statSync(file).size): number {
  const chunk = Buffer.alloc(CHUNK_BYTES);
  const descriptor = openSync(file, "r");
  try {
    for (let end = size; end > 0; end -= CHUNK_BYTES) {
      const start = Math.max(0, end - CHUNK_BYTES);
      const at = chunk.subarray(0, readSync(descriptor, chunk, 0, end - start, start)).lastIndexOf("\n");
      if (at !== -1) return start + at + 1;
    }
    return 0;
  } finally {
    closeSync(descriptor);
  }
}

/** Drops what a kill left of a line, so that the next starts on its own. */
export function dropTornLine(file: string): void {
  truncateSync(file, wholeLines(file));
}

export function dropLastLine(file: string): void {
  truncateSync(file, wholeLines(file, statSync(file).size - 1));
}
