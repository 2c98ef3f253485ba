import { isRecord, type JsonObject } from "../../core/json.js";
import type { Suspect } from "../decision.js";
import { type Piece, reveal, shownText } from "./reveal.js";

/** One value of a payload, ready to show. */
export interface PayloadField {
  /** Such as `to[1]` or `options.mode`. */
  readonly path: string;
  /** Strings stand in quotes, so that `"100"` and `100` differ and blanks at either end show. */
  readonly pieces: readonly Piece[];
  /** What to point out about it, in words. */
  readonly warnings: readonly string[];
}

const QUOTE: Piece = { shown: '"' };
const NAME = /^[A-Za-z_][\w-]*$/;

function* leaves(value: unknown, path: string): Iterable<[path: string, value: unknown]> {
  if (Array.isArray(value) && value.length > 0) {
    for (const [index, item] of value.entries()) yield* leaves(item, `${path}[${index}]`);
  } else if (isRecord(value) && Object.keys(value).length > 0) {
    for (const [key, item] of Object.entries(value)) yield* leaves(item, `${path}.${nameOf(key)}`);
  } else yield [path, value];
}

/** The model chooses keys too: one must not pass for another path or another line. */
function nameOf(key: string): string {
  return NAME.test(key) ? key : shownText(reveal(JSON.stringify(key), true));
}

function warningsFor(pieces: readonly Piece[]): string[] {
  return (["hidden", "look-alike"] as const).flatMap((mark) => {
    const count = pieces.filter((piece) => piece.mark === mark).length;
    return count > 0 ? [`${count} ${mark} character${count === 1 ? "" : "s"}`] : [];
  });
}

/** Every value of a held call, with nothing cut or left out. */
export function payloadFields(args: JsonObject, suspects: readonly Suspect[] = []): PayloadField[] {
  const exact = new Set(suspects.map((suspect) => suspect.value));
  return Object.entries(args)
    .flatMap(([name, value]) => [...leaves(value, nameOf(name))])
    .map(([path, value]) => {
      const pieces =
        typeof value === "string"
          ? [QUOTE, ...reveal(value, exact.has(value)), QUOTE]
          : [{ shown: JSON.stringify(value) }];
      return { path, pieces, warnings: warningsFor(pieces) };
    });
}
