import fc from "fast-check";
import type { MarkdownStream } from "../sanitize-markdown.js";

export const chunkSizes = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 6 });

/** Pushes the text in chunks of these sizes, over and over. Returns each piece that came out, the end included. */
export function streamInChunks(stream: MarkdownStream, text: string, sizes: readonly number[]): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = start + (sizes[pieces.length % sizes.length] ?? 1);
    pieces.push(stream.push(text.slice(start, end)));
    start = end;
  }
  return [...pieces, stream.end()];
}
