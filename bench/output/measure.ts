import { timeCalls } from "../support/time-calls.js";

/** The CPU time of one call, in microseconds. */
export function measure(run: () => unknown): number {
  return timeCalls([run])[0] as number;
}

/** Pushes the text in chunks of about a token. */
export function pushAll(stream: { push(chunk: string): string; end(): string }, text: string): void {
  for (let start = 0; start < text.length; start += 4) stream.push(text.slice(start, start + 4));
  stream.end();
}
