import { ownValue } from "../core/json.js";
import { readEvent, type ServerEvent } from "./server-events.js";
import type { Fields } from "./shape.js";

/** Where a format's events hold a piece of streamed text. */
export type PiecePaths = readonly (readonly string[])[];

/** These differ from one event to the next, and the client never gets the provider's, or has no use for them. */
const INCIDENTAL: ReadonlySet<string> = new Set(["sequence_number", "obfuscation", "logprobs"]);

/**
 * Reads events that arrived together, and makes one of each run that differs only in its piece of text.
 * So a proxy that has fallen behind does less work, and none waits for more to arrive. What follows the close is not read.
 */
export function* joinPieces(
  events: readonly ServerEvent[],
  paths: PiecePaths,
  isClosed: () => boolean,
): Generator<Fields> {
  let run: { event: Fields; path: readonly string[] } | undefined;
  for (const sent of events) {
    if (isClosed()) return;
    const event = readEvent(sent);
    if (run && extend(run.event, event, run.path, 0)) continue;
    if (run) yield run.event;
    if (isClosed()) return;
    const path = paths.find((keys) => typeof keys.reduce<unknown>(ownValue, event) === "string");
    run = path && { event, path };
    if (!run) yield event;
  }
  if (run) yield run.event;
}

/** Adds the piece of `next` to that of `first`, if the two are alike in all else. */
function extend(first: Fields, next: unknown, path: readonly string[], depth: number): boolean {
  if (typeof next !== "object" || next === null) return false;
  const step = path[depth] as string;
  const keys = Object.keys(first);
  const other = next as Fields;
  if (keys.length !== Object.keys(other).length) return false;
  for (const key of keys) if (key !== step && first[key] !== other[key] && !INCIDENTAL.has(key)) return false;
  if (depth + 1 < path.length) return extend(first[step] as Fields, other[step], path, depth + 1);
  if (typeof other[step] !== "string") return false;
  first[step] = `${first[step]}${other[step]}`;
  return true;
}
